package io.nyala.server.profile.finding;

import io.nyala.server.profile.Counters;
import io.nyala.server.profile.Finding;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.NodeReport.Trait;
import io.nyala.server.profile.PlanReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.Units;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An operator put out far more or far fewer rows than planned. Only the first of a chain is named, since errors add up. */
final class BadEstimate {
    private static final long MIN_ROWS = 100_000;
    private static final long TOO_LOW_BY = 10;
    /** A high estimate does less harm: at worst the plan is too careful. */
    private static final long TOO_HIGH_BY = 100;

    private BadEstimate() {}

    static Stream<Finding> check(QueryReport report) {
        boolean isOver = report.plan().stream()
                        .flatMap(plan -> plan.fragments().stream())
                        .allMatch(run -> run.end().isPresent())
                && report.status().failure().isEmpty();
        return report.plan().stream()
                .flatMap(plan -> Findings.mostFirst(report, node -> Math.abs(node.rows() - node.estimatedRows()))
                        .filter(node -> isOff(node, plan, isOver)
                                && plan.subtree(node).stream().skip(1).noneMatch(below -> isOff(below, plan, isOver)))
                        .map(node -> Findings.at(
                                node,
                                Finding.Kind.BAD_ESTIMATE,
                                "put out %s rows, and the planner expected %s."
                                        .formatted(Units.count(node.rows()), Units.count(node.estimatedRows())),
                                advice(node, plan))));
    }

    private static boolean isOff(NodeReport node, PlanReport plan, boolean isOver) {
        return node.is(Trait.ESTIMATED) && (isTooLow(node) || (isOver && isTooHigh(node, plan)));
    }

    private static boolean isTooLow(NodeReport node) {
        return node.rows() >= MIN_ROWS && node.rows() / TOO_LOW_BY >= node.estimatedRows();
    }

    /** A join with an empty side, for one, stops the scans of its other side. */
    private static boolean isTooHigh(NodeReport node, PlanReport plan) {
        return !node.is(Trait.MAY_SKIP_ROWS)
                && node.estimatedRows() >= MIN_ROWS
                && node.estimatedRows() / TOO_HIGH_BY >= node.rows()
                && plan.subtree(node).stream()
                        .allMatch(below ->
                                below.counter(Counters.RANGE_DONE_BYTES) >= below.counter(Counters.RANGE_BYTES));
    }

    private static String advice(NodeReport node, PlanReport plan) {
        List<NodeReport.Scanned> tables = plan.subtree(node).stream()
                .flatMap(below -> below.scanned().stream())
                .filter(scanned -> !scanned.table().isEmpty())
                .toList();
        String unmeasured = names(tables.stream().filter(scanned -> !scanned.hasStatistics()));
        if (!unmeasured.isEmpty()) {
            return "Statistics are missing: run COMPUTE STATS on " + unmeasured + ".";
        }
        String hints = "STRAIGHT_JOIN and the hints BROADCAST and SHUFFLE overrule the planner.";
        return tables.isEmpty()
                ? "No statistics can tell this. " + hints
                : "If %s changed since COMPUTE STATS, run it again. Otherwise the conditions are hard to judge; %s"
                        .formatted(names(tables.stream()), hints);
    }

    private static String names(Stream<NodeReport.Scanned> tables) {
        return tables.map(NodeReport.Scanned::table).distinct().sorted().collect(Collectors.joining(", "));
    }
}
