package io.nyala.server.profile;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * All that is known of a statement at one moment.
 *
 * @param clientWait the time that its result was open and the client was not fetching
 * @param plan that of its latest query; none if it ran none, or if the plan is hidden
 * @param planIsHidden whether the plan, and what was found in it, is left out because it would show what lies behind a
 *     view
 */
public record QueryReport(
        QueryStatus status,
        List<Phase> phases,
        Duration clientWait,
        List<Retry> retries,
        List<String> warnings,
        Optional<PlanReport> plan,
        boolean planIsHidden,
        List<Finding> findings) {
    public QueryReport {
        phases = List.copyOf(phases);
        retries = List.copyOf(retries);
        warnings = List.copyOf(warnings);
        findings = List.copyOf(findings);
    }

    /** An attempt that was given up, so long after the statement's start. */
    public record Retry(Duration at, String reason) {}

    public QueryReport withFindings(List<Finding> found) {
        return new QueryReport(status, phases, clientWait, retries, warnings, plan, planIsHidden, found);
    }

    public Duration timeIn(Phase.Kind kind) {
        return phases.stream()
                .filter(phase -> phase.kind() == kind)
                .map(Phase::length)
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** None without a plan. */
    public List<NodeReport> nodes() {
        return plan.map(PlanReport::nodes).orElse(List.of());
    }
}
