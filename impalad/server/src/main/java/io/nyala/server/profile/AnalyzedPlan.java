package io.nyala.server.profile;

import java.util.ArrayList;
import java.util.List;

/** The text of EXPLAIN ANALYZE: the plan with what each operator did, and then the findings. */
public final class AnalyzedPlan {
    private AnalyzedPlan() {}

    public static List<String> lines(QueryReport report) {
        List<String> lines = new ArrayList<>();
        lines.add(times(report));
        report.status()
                .written()
                .ifPresent(written ->
                        lines.add((written.deletes() ? "Rows deleted: " : "Rows written: ") + written.rows()));
        report.retries().forEach(retry -> lines.add("Retried: " + retry.reason()));
        lines.add("");
        if (report.planIsHidden()) {
            lines.add(ExecSummary.HIDDEN);
        }
        report.plan().ifPresent(plan -> addTree(plan, lines));
        lines.add("");
        lines.add(report.findings().isEmpty() ? "No findings." : "Findings:");
        ProfileText.findings(report).forEach(line -> lines.add("  " + line));
        return lines;
    }

    private static String times(QueryReport report) {
        return "Elapsed: %s (planning %s, admission %s, execution %s)"
                .formatted(
                        Units.time(report.status().elapsed()),
                        Units.time(report.timeIn(Phase.Kind.PLANNING)),
                        Units.time(report.timeIn(Phase.Kind.ADMISSION)),
                        Units.time(report.timeIn(Phase.Kind.EXECUTION)));
    }

    private static void addTree(PlanReport plan, List<String> lines) {
        long allNanos = plan.nodes().stream().mapToLong(NodeReport::totalNanos).sum();
        List<PlanTree.Line> tree = PlanTree.of(plan);
        for (int i = 0; i < tree.size(); i++) {
            PlanTree.Line line = tree.get(i);
            NodeReport node = line.node();
            if (i > 0) {
                lines.add(line.heading().replace("|--", "") + "|");
            }
            lines.add(line.heading()
                    + node.title()
                    + (node.detail().isEmpty() ? "" : " [" + node.detail() + "]")
                    + (node.onHotPath() ? " *" : ""));
            String margin = line.indent() + (node.inputs().isEmpty() ? "   " : "|  ");
            node.details().forEach(detail -> lines.add(margin + detail));
            lines.add(margin + actual(node, allNanos));
        }
    }

    private static String actual(NodeReport node, long allNanos) {
        StringBuilder text = new StringBuilder("actual: rows=%s time=%s (%s) memory=%s hosts=%d"
                .formatted(
                        Units.count(node.distinctRows()),
                        Units.time(node.totalNanos()),
                        Units.percent(node.totalNanos(), Math.max(1, allNanos)),
                        Units.bytes(node.peakMemory()),
                        node.instances().size()));
        if (node.scanned().isPresent()) {
            text.append(" read=").append(Units.bytes(node.counter(Counters.READ_BYTES)));
        }
        if (node.counter(Counters.SPILLED_BYTES) > 0) {
            text.append(" spilled=").append(Units.bytes(node.counter(Counters.SPILLED_BYTES)));
        }
        return text.toString();
    }
}
