package io.nyala.server.profile.finding;

import io.nyala.server.profile.Finding;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.Units;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A join put out many times the rows that went into it. */
final class ExplodingJoin {
    private static final long MIN_ROWS = 1_000_000;
    private static final long MIN_RATIO = 10;

    private ExplodingJoin() {}

    static Stream<Finding> check(QueryReport report) {
        return report.plan().stream()
                .flatMap(plan -> Findings.mostFirst(report, NodeReport::rows)
                        .filter(node -> node.is(NodeReport.Trait.JOIN) && node.rows() >= MIN_ROWS)
                        .flatMap(join -> check(join, plan.inputsOf(join)).stream()));
    }

    private static Optional<Finding> check(NodeReport join, List<NodeReport> inputs) {
        long left = inputs.getFirst().distinctRows();
        long right = inputs.getLast().distinctRows();
        if (join.rows() / MIN_RATIO < left + right) {
            return Optional.empty();
        }
        return Optional.of(Findings.at(
                join,
                Finding.Kind.EXPLODING_JOIN,
                "made %s rows of %s and %s.".formatted(Units.count(join.rows()), Units.count(left), Units.count(right)),
                "Many rows of one side match many of the other. Look for a missing join condition, or aggregate a side"
                        + " before the join."));
    }
}
