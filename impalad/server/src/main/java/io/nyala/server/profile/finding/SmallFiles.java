package io.nyala.server.profile.finding;

import io.nyala.server.profile.Counters;
import io.nyala.server.profile.Finding;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.Units;
import java.util.stream.Stream;

/** A scan opened many small files, each of which costs a request and a footer. */
final class SmallFiles {
    private static final long MIN_FILES = 100;
    private static final long MAX_MEAN_BYTES = 8 << 20;

    private SmallFiles() {}

    static Stream<Finding> check(QueryReport report) {
        return Findings.mostFirst(report, node -> node.counter(Counters.RANGES_OPENED))
                .filter(node -> node.counter(Counters.RANGES_OPENED) >= MIN_FILES)
                .flatMap(node -> node.scanned().filter(SmallFiles::areSmall).stream()
                        .map(scanned -> Findings.at(
                                node,
                                Finding.Kind.SMALL_FILES,
                                "has %d files of %s on average%s."
                                        .formatted(
                                                scanned.files(),
                                                Units.bytes(scanned.bytes() / scanned.files()),
                                                scanned.partitions() > 1
                                                        ? ", in " + scanned.partitions() + " partitions"
                                                        : ""),
                                advice(scanned))));
    }

    private static boolean areSmall(NodeReport.Scanned scanned) {
        return scanned.store() != NodeReport.Store.SERVER
                && scanned.files() >= MIN_FILES
                && scanned.bytes() / scanned.files() < MAX_MEAN_BYTES;
    }

    private static String advice(NodeReport.Scanned scanned) {
        if (scanned.table().isEmpty()) {
            return "Copy them into a table with CREATE TABLE AS SELECT, which writes large files.";
        }
        return scanned.files() < 2L * scanned.partitions()
                ? "The partitions themselves are too small. Partition the table by fewer or coarser columns."
                : "Compact them into files of 100 MB or more, as INSERT OVERWRITE from the table itself does, and write"
                        + " rows in larger batches.";
    }
}
