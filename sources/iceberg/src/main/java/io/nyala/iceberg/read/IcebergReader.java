package io.nyala.iceberg.read;

import com.google.protobuf.ByteString;
import io.nyala.iceberg.Details;
import io.nyala.iceberg.PieceDetail;
import io.nyala.iceberg.PieceDetail.KeyDeletes;
import io.nyala.iceberg.TableDetail;
import io.nyala.metadata.table.Serde;
import io.nyala.metadata.table.VirtualColumn;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.scan.ScanSpec;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.source.SourceAccess;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.NameMappingParser;

/** One host's share of a scan. Any thread may call it. */
public final class IcebergReader implements SourceAccess.Reader {
    private final Schema schema;
    private final ZoneId zone;
    private final boolean wantsPositions;
    private final TableFiles table;

    /** Deletes without a partition apply to many pieces. */
    private final Map<KeyDeletes, EqualityDeletes> equalityDeletes = new ConcurrentHashMap<>();

    public IcebergReader(Storage storage, TableDetail detail, ScanSpec spec) {
        schema = detail.schema();
        zone = spec.options().timeZone();
        wantsPositions = spec.columns().stream()
                .anyMatch(column -> VirtualColumn.at(column, spec.dataColumns().size())
                        .equals(Optional.of(VirtualColumn.FILE_POSITION)));
        table = new TableFiles(
                storage,
                Optional.ofNullable(detail.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
                        .map(NameMappingParser::fromJson));
    }

    @Override
    public FileFormat format(Serde serde, ByteString detail) {
        PieceDetail piece = detail.isEmpty() ? PieceDetail.NONE : Details.decode(detail, PieceDetail.class);
        FileFormat stored = TableFiles.readerOf(
                serde.format(), wantsPositions || !piece.affected().isEmpty());
        FileFormat rows = table.data(stored, schema, piece, zone);
        if (piece.affected().isEmpty()) {
            return rows;
        }
        List<EqualityDeletes> byKeys = piece.equalityDeletes().stream()
                .map(deletes -> equalityDeletes.computeIfAbsent(deletes, _ -> new EqualityDeletes(table, deletes)))
                .toList();
        return new LiveRowsFormat(rows, stored, piece, new PositionDeletes(table, piece), byKeys);
    }
}
