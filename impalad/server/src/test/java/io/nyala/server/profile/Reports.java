package io.nyala.server.profile;

import io.nyala.server.session.QueryOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reports of statements that finished in ten seconds. */
public final class Reports {
    private Reports() {}

    public static QueryReport of(PlanReport plan) {
        return of(Optional.of(plan), Optional.empty(), List.of(), Duration.ZERO);
    }

    public static QueryReport of(
            Optional<PlanReport> plan,
            Optional<QueryStatus.Admission> admission,
            List<Phase> phases,
            Duration clientWait) {
        QueryStatus status = new QueryStatus(
                new Submission(
                        "1:2",
                        "ann",
                        "hue",
                        "10.0.0.1:5",
                        "3:4",
                        "db",
                        "select\nHost x",
                        QueryOptions.parse("mem_limit=1g"),
                        Instant.EPOCH),
                "QUERY",
                QueryStatus.State.FINISHED,
                Duration.ofSeconds(10),
                admission,
                QueryStatus.Progress.NONE,
                7,
                Optional.empty(),
                Optional.empty());
        return new QueryReport(status, phases, clientWait, List.of(), List.of(), plan, false, List.of());
    }
}
