package io.nyala.kudu.catalog;

import io.nyala.kudu.KuduColumns;
import io.nyala.kudu.TableDetail;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.proto.SourceProto.ChangeKind;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.proto.SourceProto.SourceState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.LocatedTablet;

/** Describes a table as Kudu has it. */
final class TableLoader {
    /** A new row count is a new version of the table for every coordinator, so it moves in steps of up to an eighth. */
    private static final int SIGNIFICANT_BITS = 4;

    private TableLoader() {}

    static TableDescriptor load(TableDescriptor record, StoredTable stored) {
        KuduTable table = stored.open();
        Schema schema = table.getSchema();
        if (hasNamesakes(schema)) {
            return record.refusing("Kudu tables with columns whose names differ only in case");
        }
        List<LocatedTablet> tablets = stored.tablets(table);
        SourceState.Builder state = SourceState.newBuilder()
                .setKind(SourceKind.KUDU)
                .setIsolatesScans(true)
                .setDetail(new TableDetail(stored.cluster(), stored.name(), tablets.size()).encode())
                .addAllChanges(List.of(ChangeKind.INSERT, ChangeKind.UPDATE, ChangeKind.DELETE))
                .addAllKey(names(schema, ColumnSchema::isKey))
                .addAllRequired(names(schema, TableLoader::isRequired))
                .addAllGenerated(names(schema, ColumnSchema::isAutoIncrementing))
                .setDescription(Reports.ofColumns(schema));
        if (schema.isPrimaryKeyUnique()) {
            state.addChanges(ChangeKind.UPSERT).setRefusal("a Kudu table takes only INSERT, UPSERT, UPDATE and DELETE");
        } else {
            state.setRefusal("a Kudu table whose key is not unique takes only INSERT, UPDATE and DELETE");
        }
        TableClauses clauses = new TableClauses(table);
        state.addClauses(clauses.key()).addAllClauses(clauses.partitioning(tablets));
        schema.getColumns()
                .forEach(column -> state.putColumnClauses(KuduColumns.name(column), TableClauses.options(column)));
        long rows = stored.statistics().getLiveRowCount();
        return record.asLoaded(
                state.build(),
                columns(schema, record.dataColumns()),
                List.of(),
                // Rows that were just written are not counted yet.
                rows > 0 ? OptionalLong.of(coarse(rows)) : record.rowCount());
    }

    static boolean hasNamesakes(Schema schema) {
        return names(schema, _ -> true).stream().distinct().count() < schema.getColumnCount();
    }

    /** @param recorded the metastore's, which alone has the comments of a table from an older Impala */
    static List<ColumnDescriptor> columns(Schema schema, List<ColumnDescriptor> recorded) {
        Map<String, String> comments = new HashMap<>();
        recorded.forEach(column -> comments.put(column.name(), column.comment()));
        return schema.getColumns().stream()
                .map(column -> new ColumnDescriptor(
                        KuduColumns.name(column),
                        KuduColumns.type(column),
                        column.getComment().isEmpty()
                                ? comments.getOrDefault(KuduColumns.name(column), "")
                                : column.getComment(),
                        ColumnStatistics.UNKNOWN))
                .toList();
    }

    private static boolean isRequired(ColumnSchema column) {
        return column.isKey() ? !column.isAutoIncrementing() : !column.isNullable() && column.getDefaultValue() == null;
    }

    private static List<String> names(Schema schema, Predicate<ColumnSchema> test) {
        return schema.getColumns().stream().filter(test).map(KuduColumns::name).toList();
    }

    private static long coarse(long rows) {
        int dropped = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(rows) - SIGNIFICANT_BITS);
        return (rows >>> dropped) << dropped;
    }
}
