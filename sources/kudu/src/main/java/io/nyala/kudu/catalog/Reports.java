package io.nyala.kudu.catalog;

import io.nyala.kudu.KuduColumns;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.Constants;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.ReportKind;
import io.nyala.proto.SourceProto.TableReport;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.KuduTableStatistics;
import org.apache.kudu.client.LocatedTablet;

/** What DESCRIBE and SHOW tell of a table, in Impala's columns. */
final class Reports {
    private Reports() {}

    static TableReport of(StoredTable stored, TableName name, ReportKind kind) {
        return switch (kind) {
            case PARTITIONS -> ofTablets(stored.tablets(stored.open()));
            case RANGE_PARTITIONS -> ofRanges(stored, name);
            case TABLE_STATS -> ofSize(stored);
            default ->
                throw new NyalaException(ErrorCode.NOT_SUPPORTED, name + " is a Kudu table, which has no history");
        };
    }

    static TableReport ofColumns(Schema schema) {
        return report(
                Stream.of(
                                "primary_key",
                                "key_unique",
                                "nullable",
                                "default_value",
                                "encoding",
                                "compression",
                                "block_size")
                        .map(Reports::text)
                        .toList(),
                schema.getColumns().stream().map(Reports::ofColumn));
    }

    private static List<Object> ofColumn(ColumnSchema column) {
        return List.of(
                String.valueOf(column.isKey()),
                column.isKey() ? String.valueOf(column.isKeyUnique()) : "",
                String.valueOf(column.isNullable()),
                column.getDefaultValue() == null ? "" : StoredValues.text(column.getDefaultValue(), column),
                column.getEncoding().name(),
                column.getCompressionAlgorithm().name(),
                String.valueOf(column.getDesiredBlockSize()));
    }

    private static TableReport ofTablets(List<LocatedTablet> tablets) {
        HexFormat hex = HexFormat.of().withUpperCase();
        return report(
                List.of(text("Start Key"), text("Stop Key"), text("Leader Replica"), number("#Replicas")),
                tablets.stream()
                        .map(tablet -> List.of(
                                hex.formatHex(tablet.getPartition().getPartitionKeyStart()),
                                hex.formatHex(tablet.getPartition().getPartitionKeyEnd()),
                                Optional.ofNullable(tablet.getLeaderReplica())
                                        .map(leader -> leader.getRpcHost() + ":" + leader.getRpcPort())
                                        .orElse("Leader n/a"),
                                tablet.getReplicas().size())));
    }

    private static TableReport ofRanges(StoredTable stored, TableName name) {
        KuduTable table = stored.open();
        List<ColumnSchema> columns = TableClauses.rangeColumns(table);
        if (columns.isEmpty()) {
            throw new NyalaException(ErrorCode.INVALID_QUERY, name + " is not partitioned by range");
        }
        List<String> ranges = stored.call(
                "list the ranges of",
                () -> table.getFormattedRangePartitions(
                        stored.cluster().timeout().toMillis()));
        String title = columns.stream().map(KuduColumns::name).collect(Collectors.joining(",", "RANGE (", ")"));
        return report(List.of(text(title)), ranges.stream().map(List::of));
    }

    private static TableReport ofSize(StoredTable stored) {
        int tablets = stored.tablets(stored.open()).size();
        KuduTableStatistics statistics = stored.statistics();
        return report(
                List.of(number("#Rows"), number("#Partitions"), text("Size"), text("Format"), text("Location")),
                Stream.of(List.of(
                        statistics.getLiveRowCount(),
                        tablets,
                        size(statistics.getOnDiskSize()),
                        "KUDU",
                        stored.cluster().masters())));
    }

    private static String size(long bytes) {
        int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        if (bytes < 0) {
            return "NOT AVAILABLE";
        }
        return unit == 0
                ? bytes + "B"
                : String.format(
                        Locale.ROOT, "%.2f%cB", Math.scalb((double) bytes, -10 * unit), "KMGTPE".charAt(unit - 1));
    }

    private static Field text(String name) {
        return new Field(name, SqlType.STRING);
    }

    private static Field number(String name) {
        return new Field(name, SqlType.BIGINT);
    }

    private static TableReport report(List<Field> columns, Stream<List<Object>> rows) {
        return TableReport.newBuilder()
                .addAllColumns(columns.stream().map(Field::toProto).toList())
                .addAllRows(rows.map(row -> TableReport.Row.newBuilder()
                                .addAllValues(row.stream().map(Constants::of).toList())
                                .build())
                        .toList())
                .build();
    }
}
