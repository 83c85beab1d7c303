package io.nyala.planner.cost;

import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.logical.Scan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Estimates a scan from its table's statistics, and what they lack from a sample or else the size of its files. */
public final class ScanEstimator {
    /** About how much smaller a row is in a compressed columnar file than in memory. */
    private static final double COMPRESSION_RATIO = 5;

    private ScanEstimator() {}

    /** Whether the number of rows is known, and not just estimated from the files. */
    public static boolean hasStatistics(Scan scan) {
        return countedRows(scan).isPresent();
    }

    static Estimate estimate(Scan scan) {
        List<ColumnDescriptor> descriptors = scan.table().columns();
        double rows = Math.max(1, countedRows(scan).orElseGet(() -> uncountedRows(scan)));
        double tableRows = Math.max(rows, (double) scan.table().rowCount().orElse(0));
        ColumnEstimate.Origin origin = new ColumnEstimate.Origin(tableRows);
        Map<Column, ColumnEstimate> columns = new HashMap<>();
        for (int i = 0; i < scan.outputs().size(); i++) {
            if (scan.virtualColumn(i).isPresent()) {
                Column virtual = scan.outputs().get(i);
                columns.put(virtual, ColumnEstimate.unknown(virtual.type(), origin));
                continue;
            }
            int position = scan.positions().get(i);
            int partitionKey = position - scan.table().dataColumns().size();
            ColumnDescriptor descriptor = descriptors.get(position);
            ColumnStatistics statistics =
                    partitionKey < 0 ? dataStatistics(scan, position) : partitionStatistics(scan, partitionKey);
            columns.put(scan.outputs().get(i), column(descriptor.type(), statistics, origin));
        }
        return Estimate.of(rows, columns);
    }

    private static OptionalDouble countedRows(Scan scan) {
        List<OptionalLong> counts = scan.partitions().stream()
                .map(partition ->
                        scan.table().isPartitioned() || partition.rowCount().isPresent()
                                ? partition.rowCount()
                                : scan.table().rowCount())
                .toList();
        if (counts.stream().anyMatch(OptionalLong::isEmpty)) {
            return OptionalDouble.empty();
        }
        double rows =
                counts.stream().mapToDouble(count -> (double) count.getAsLong()).sum();
        // A metastore records no rows for a new table, and does not notice files that arrive later.
        return rows == 0 && scan.totalBytes() > 0 ? OptionalDouble.empty() : OptionalDouble.of(rows);
    }

    private static ColumnStatistics dataStatistics(Scan scan, int position) {
        return scan.sampled()
                .map(sampled -> sampled.columns().get(position))
                .orElseGet(scan.table().dataColumns().get(position)::statistics);
    }

    private static double uncountedRows(Scan scan) {
        return scan.sampled().map(sampled -> (double) sampled.rows()).orElseGet(() -> rowsFromBytes(scan));
    }

    private static double rowsFromBytes(Scan scan) {
        double width = scan.table().dataColumns().stream()
                .mapToDouble(column -> ColumnEstimate.widthOf(column.type()))
                .sum();
        return scan.partitions().stream()
                .mapToDouble(partition -> (double) partition.totalBytes()
                        / Math.max(1, partition.format().hasFooters() ? width / COMPRESSION_RATIO : width))
                .sum();
    }

    private static ColumnStatistics partitionStatistics(Scan scan, int key) {
        return ColumnStatistics.of(
                scan.partitions().stream()
                        .map(partition -> partition.values().get(key))
                        .distinct()
                        .count(),
                -1);
    }

    private static ColumnEstimate column(SqlType type, ColumnStatistics statistics, ColumnEstimate.Origin origin) {
        ColumnEstimate guess = ColumnEstimate.unknown(type, origin);
        OptionalLong distinct = statistics.distinctValues();
        OptionalLong nulls = statistics.nullCount();
        double domain =
                distinct.isPresent() ? Math.clamp((double) distinct.getAsLong(), 1, origin.rows()) : guess.domain();
        return new ColumnEstimate(
                domain,
                domain,
                distinct.isPresent(),
                nulls.isPresent() ? Math.min(1, (double) nulls.getAsLong() / origin.rows()) : guess.nullFraction(),
                statistics
                        .range()
                        .map(range -> new Interval(
                                range.min().doubleValue(), range.max().doubleValue()))
                        .orElse(Interval.ALL),
                Math.max(Long.BYTES, statistics.averageLength().orElse(guess.width())),
                origin);
    }
}
