package io.nyala.server.profile.finding;

import io.nyala.server.profile.Counters;
import io.nyala.server.profile.Finding;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.NodeReport.Instance;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.Units;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** One host had far more of a shuffle or a scan than the others, which then wait for it. */
final class Skew {
    /** The busiest host against the mean of the others. */
    private static final int MIN_RATIO = 3;

    private static final long MIN_SHUFFLED_ROWS = 100_000;
    /** A small table lies in few files, and no harm comes of that. */
    private static final long MIN_SCAN_NANOS = 1_000_000_000;

    private Skew() {}

    static Stream<Finding> check(QueryReport report) {
        return Findings.mostFirst(report, NodeReport::rows)
                .filter(node -> node.instances().size() > 1)
                .flatMap(node -> Stream.concat(ofShuffle(node).stream(), ofScan(node).stream()));
    }

    private static Optional<Finding> ofShuffle(NodeReport node) {
        return outlier(node, Instance::rows)
                .filter(busiest -> node.is(NodeReport.Trait.SHUFFLE) && busiest.rows() >= MIN_SHUFFLED_ROWS)
                .map(busiest -> Findings.at(
                        node,
                        Finding.Kind.SKEW,
                        "gave " + share(node, busiest, Instance::rows) + ".",
                        "A few values of the keys have most of the rows, often NULL or a default. Find them with GROUP BY,"
                                + " and filter them out or treat them apart. A join with a small right side needs no"
                                + " shuffle: put /* +BROADCAST */ after JOIN."));
    }

    private static Optional<Finding> ofScan(NodeReport node) {
        ToLongFunction<Instance> read = instance -> instance.counter(Counters.ROWS_READ);
        return outlier(node, read)
                .filter(busiest -> node.scanned().isPresent() && busiest.busyNanos() >= MIN_SCAN_NANOS)
                .map(busiest -> Findings.at(
                        node,
                        Finding.Kind.SKEW,
                        "left %s, which took %s for them."
                                .formatted(share(node, busiest, read), Units.time(busiest.busyNanos())),
                        "Rewrite the table as several files of like size, in a format that can be split, such as Parquet."
                                + " A lower MAX_SCAN_RANGE_LENGTH spreads the row groups of a large file."));
    }

    private static Optional<Instance> outlier(NodeReport node, ToLongFunction<Instance> rows) {
        long all = node.instances().stream().mapToLong(rows).sum();
        return node.instances().stream().max(Comparator.comparingLong(rows)).filter(busiest -> {
            long most = rows.applyAsLong(busiest);
            return most > 0 && most * (node.instances().size() - 1) >= MIN_RATIO * (all - most);
        });
    }

    private static String share(NodeReport node, Instance busiest, ToLongFunction<Instance> rows) {
        long all = node.instances().stream().mapToLong(rows).sum();
        return "%s of its %s rows to one of %d hosts, %s"
                .formatted(
                        Units.percent(rows.applyAsLong(busiest), all),
                        Units.count(all),
                        node.instances().size(),
                        busiest.host());
    }
}
