package io.nyala.server.profile.finding;

import io.nyala.server.profile.Finding;
import io.nyala.server.profile.QueryReport;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The query spent much of its time waiting to be admitted. */
final class Queued {
    private static final double MIN_SHARE = 0.25;

    private Queued() {}

    static Stream<Finding> check(QueryReport report) {
        return report.status().admission().stream()
                .filter(admission ->
                        !admission.obstacle().isEmpty() && Findings.matters(admission.waited(), MIN_SHARE, report))
                .map(
                        admission -> new Finding(
                                Finding.Kind.QUEUED,
                                OptionalInt.empty(),
                                "The statement waited %s in the pool %s: %s."
                                        .formatted(
                                                Findings.partOf(admission.waited(), report),
                                                admission.pool(),
                                                admission.obstacle()),
                                "Choose another pool with REQUEST_POOL, ask for less with MEM_LIMIT, or have the pool's limits raised."));
    }
}
