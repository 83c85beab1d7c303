package io.nyala.hbase.executor;

import static java.util.Objects.requireNonNull;

import io.nyala.hbase.client.Connections;
import io.nyala.hbase.pushdown.RegionScan;
import io.nyala.hbase.table.TableRecord;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.type.Field;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.source.ChangeWriter;
import io.nyala.storage.source.SourceAccess;
import io.nyala.storage.source.StreamFormat;
import io.nyala.storage.text.TextColumns;
import java.util.List;

/** Reads and writes tables that Hive's HBaseStorageHandler maps. */
public final class HBaseAccess implements SourceAccess {
    public static final class Provider implements SourceAccess.Provider {
        @Override
        public SourceKind kind() {
            return SourceKind.HBASE;
        }

        @Override
        public SourceAccess open(FileSystems fileSystems, Storage storage) {
            return new HBaseAccess(new Connections(fileSystems));
        }
    }

    private final Connections connections;

    private HBaseAccess(Connections connections) {
        this.connections = connections;
    }

    @Override
    public Reader reader(Reading scan) {
        TableRecord table = TableRecord.decode(scan.detail());
        // The scan cuts and pads CHAR and VARCHAR, as it does for every format.
        List<Field> columns = TextColumns.describe(table.columns()).stream()
                .map(column -> new Field(column.name(), requireNonNull(column.type())))
                .toList();
        return (_, detail) -> new StreamFormat(
                "HBase",
                scan.table(),
                columns,
                request -> new RegionRows(connections, table, RegionScan.decode(detail), request));
    }

    @Override
    public ChangeWriter writer(ChangeWriter.Task task) {
        TableRecord table = TableRecord.decode(task.detail());
        RowEncoder encoder = new RowEncoder(table, task.columns());
        return new RowWriter(connections.open(table), encoder, task);
    }
}
