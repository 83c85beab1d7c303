package io.nyala.iceberg.read;

import io.nyala.columns.Batch;
import io.nyala.iceberg.IcebergTypes;
import io.nyala.iceberg.PieceDetail;
import io.nyala.iceberg.PieceDetail.Deletes;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.avro.NumberedAvroFormat;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.orc.OrcFormat;
import io.nyala.storage.parquet.ParquetFormat;
import io.nyala.storage.scan.FileRange;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.source.SideScan;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMapping;

/**
 * The ways into a table's data files and delete files.
 *
 * @param names gives ids to the columns of files that have none
 */
record TableFiles(Storage storage, Optional<NameMapping> names) {
    private static final ReadOptions EXACT =
            new ReadOptions(ZoneOffset.UTC, false, false, false, /* abortOnError= */ true);

    static FileFormat readerOf(io.nyala.metadata.table.FileFormat format, boolean needsPositions) {
        return switch (format) {
            case PARQUET -> ParquetFormat.INSTANCE;
            case ORC -> OrcFormat.INSTANCE;
            case AVRO -> new NumberedAvroFormat(needsPositions);
            default -> throw new IllegalArgumentException("Iceberg has no files of the format " + format);
        };
    }

    /** With neither ids nor a mapping, Iceberg's library numbers Parquet's columns from 1, and matches others by name. */
    FileFormat data(FileFormat stored, Schema schema, PieceDetail piece, ZoneId zone) {
        return new FieldIdFormat(
                stored,
                new ColumnResolver(schema, piece.constants(), zone),
                columns -> names.orElseGet(() ->
                        stored instanceof ParquetFormat ? byPosition(schema, columns) : MappingUtil.create(schema)));
    }

    private static NameMapping byPosition(Schema schema, List<FileColumn> columns) {
        NameMapping byName = MappingUtil.create(schema);
        return NameMapping.of(IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    MappedField known = byName.find(i + 1);
                    return MappedField.of(i + 1, columns.get(i).name(), known == null ? null : known.nestedMapping());
                })
                .toList());
    }

    /** Blocks. Each batch has the schema's columns, and then the rows' positions. */
    void readDeletes(Deletes deletes, Schema schema, ScanFiles files, Consumer<Batch> rows) {
        FileFormat format = new FieldIdFormat(
                readerOf(deletes.format(), /* needsPositions= */ false),
                new ColumnResolver(schema, Map.of(), ZoneOffset.UTC),
                _ -> MappingUtil.create(schema));
        DataFile file = new DataFile(deletes.path(), deletes.length(), deletes.modificationTime(), deletes.version());
        read(FileRange.whole(file, format), schema, /* isExact= */ true, files, rows);
    }

    /** Likewise. Unless {@code isExact}, a value outside the range of its type is NULL and no error. */
    void read(FileRange range, Schema schema, boolean isExact, ScanFiles files, Consumer<Batch> rows) {
        ReadOptions options = isExact ? EXACT : ReadOptions.DEFAULT;
        try {
            SideScan.read(storage, range, IcebergTypes.columnsOf(schema), options, files, rows);
        } catch (NyalaException e) {
            throw e.code() == ErrorCode.INVALID_VALUE
                    ? new NyalaException(e.code(), "cannot tell which rows are deleted: " + e.detail(), e)
                    : e;
        }
    }
}
