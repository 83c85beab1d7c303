package io.nyala.server.profile.finding;

import io.nyala.server.profile.Finding;
import io.nyala.server.profile.Phase;
import io.nyala.server.profile.QueryReport;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Most of the time went by before there was a plan. */
final class SlowPlanning {
    private static final double MIN_SHARE = 0.5;

    private SlowPlanning() {}

    static Stream<Finding> check(QueryReport report) {
        Duration planning = report.timeIn(Phase.Kind.PLANNING);
        if (!Findings.matters(planning, MIN_SHARE, report)) {
            return Stream.empty();
        }
        return Stream.of(new Finding(
                Finding.Kind.SLOW_PLANNING,
                OptionalInt.empty(),
                "The statement spent " + Findings.partOf(planning, report) + " on planning.",
                "The first use of a table loads its metadata and lists its files, so a second run may be quick. If it is"
                        + " not, filter on partition columns, and COMPUTE STATS so that no table needs sampling."));
    }
}
