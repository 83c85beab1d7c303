package io.nyala.kudu.catalog;

import io.nyala.kudu.KuduColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Type;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.LocatedTablet;
import org.apache.kudu.client.PartialRow;
import org.apache.kudu.client.Partition;

/** Writes the clauses that would make a table again, with the ranges that it has now. */
record TableClauses(KuduTable table) {

    static List<ColumnSchema> rangeColumns(KuduTable table) {
        return columns(table, table.getPartitionSchema().getRangeSchema().getColumnIds());
    }

    private static List<ColumnSchema> columns(KuduTable table, List<Integer> ids) {
        return ids.stream()
                .map(id -> table.getSchema().getColumnByIndex(table.getSchema().getColumnIndex(id)))
                .toList();
    }

    /** What follows the type of a column, where that is not the default. */
    static String options(ColumnSchema column) {
        StringJoiner options = new StringJoiner(" ");
        if (!column.isNullable()) {
            options.add("NOT NULL");
        }
        if (column.getEncoding() != ColumnSchema.Encoding.AUTO_ENCODING) {
            options.add("ENCODING " + column.getEncoding());
        }
        if (column.getCompressionAlgorithm() != ColumnSchema.CompressionAlgorithm.DEFAULT_COMPRESSION) {
            options.add("COMPRESSION " + column.getCompressionAlgorithm());
        }
        if (column.getDefaultValue() != null) {
            options.add("DEFAULT " + StoredValues.literal(column.getDefaultValue(), column));
        }
        if (column.getDesiredBlockSize() > 0) {
            options.add("BLOCK_SIZE " + column.getDesiredBlockSize());
        }
        return options.toString();
    }

    String key() {
        return (table.getSchema().isPrimaryKeyUnique() ? "" : "NON UNIQUE ") + "PRIMARY KEY "
                + names(table.getSchema().getPrimaryKeyColumns().stream()
                        .filter(column -> !column.isAutoIncrementing())
                        .toList());
    }

    List<String> partitioning(List<LocatedTablet> tablets) {
        List<String> levels = new ArrayList<>();
        table.getPartitionSchema()
                .getHashBucketSchemas()
                .forEach(hash -> levels.add("HASH %s PARTITIONS %d"
                        .formatted(names(columns(table, hash.getColumnIds())), hash.getNumBuckets())));
        if (!rangeColumns(table).isEmpty()) {
            levels.add("RANGE " + names(rangeColumns(table)) + ranges(tablets));
        }
        return levels.isEmpty()
                ? List.of()
                : ("PARTITION BY " + String.join(", ", levels)).lines().toList();
    }

    private static String names(List<ColumnSchema> columns) {
        return columns.stream()
                .map(column -> "`" + KuduColumns.name(column).replace("`", "``") + "`")
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private String ranges(List<LocatedTablet> tablets) {
        List<String> ranges = tablets.stream()
                .map(LocatedTablet::getPartition)
                .filter(partition -> partition.getHashBuckets().stream().allMatch(bucket -> bucket == 0))
                .filter(partition -> partition.getRangeKeyStart().length + partition.getRangeKeyEnd().length > 0)
                .map(this::range)
                .toList();
        return ranges.isEmpty() ? " ()" : " (\n" + String.join(",\n", ranges) + "\n)";
    }

    private String range(Partition partition) {
        return "  PARTITION "
                + (partition.getRangeKeyStart().length == 0
                        ? ""
                        : bound(partition.getDecodedRangeKeyStart(table)) + " <= ")
                + "VALUES"
                + (partition.getRangeKeyEnd().length == 0 ? "" : " < " + bound(partition.getDecodedRangeKeyEnd(table)));
    }

    private String bound(PartialRow row) {
        List<String> values = rangeColumns(table).stream()
                .map(column -> StoredValues.literal(
                        // The general getter would pass it through java.sql.Timestamp, wrongly before 1970.
                        column.getType() == Type.UNIXTIME_MICROS
                                ? row.getLong(column.getName())
                                : row.getObject(column.getName()),
                        column))
                .toList();
        return values.size() == 1 ? values.getFirst() : "(" + String.join(", ", values) + ")";
    }
}
