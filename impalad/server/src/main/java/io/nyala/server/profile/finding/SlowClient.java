package io.nyala.server.profile.finding;

import io.nyala.server.profile.Finding;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.Units;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The result was open, and most of the time nobody asked for its rows. */
final class SlowClient {
    private static final double MIN_SHARE = 0.5;

    private SlowClient() {}

    static Stream<Finding> check(QueryReport report) {
        if (!Findings.matters(report.clientWait(), MIN_SHARE, report)) {
            return Stream.empty();
        }
        return Stream.of(
                new Finding(
                        Finding.Kind.SLOW_CLIENT,
                        OptionalInt.empty(),
                        "The statement waited %s for its client, which fetched %s rows."
                                .formatted(
                                        Findings.partOf(report.clientWait(), report),
                                        Units.count(report.status().rowsFetched())),
                        "Fetch more rows at a time, use Flight SQL for a large result, and close a result that is no longer needed."));
    }
}
