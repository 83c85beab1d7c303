package io.nyala.server.profile;

import static java.util.Objects.requireNonNull;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.planner.DistributedPlan;
import io.nyala.planner.DistributedPlan.NodeDescription;
import io.nyala.proto.PlanProto.NodeProfile;
import io.nyala.proto.PlanProto.PlanNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table with one line for each plan node, drawn as Impala draws it: a node's first input continues its column. */
final class ExecSummary {
    private static final List<String> HEADER =
            List.of("Operator", "#Hosts", "Avg Time", "Max Time", "#Rows", "Est. #Rows", "Peak Mem", "Detail");

    private final DistributedPlan plan;
    private final Map<Integer, List<NodeProfile>> byNode;
    private final List<List<String>> rows = new ArrayList<>();
    private final Set<Integer> shownFragments = new HashSet<>();

    ExecSummary(DistributedPlan plan, List<HostProfile> hosts) {
        this.plan = plan;
        byNode = hosts.stream()
                .flatMap(host -> host.report().getNodesList().stream())
                .collect(Collectors.groupingBy(NodeProfile::getNodeId));
        rows.add(HEADER);
        addTree(plan.resultFragment().getRoot(), "", "");
    }

    /** As in {@code 03:HASH JOIN}. */
    static String title(DistributedPlan plan, int nodeId) {
        return String.format(
                Locale.ROOT, "%02d:%s", nodeId, describe(plan, nodeId).label());
    }

    private static NodeDescription describe(DistributedPlan plan, int nodeId) {
        return requireNonNull(plan.nodes().get(nodeId));
    }

    List<String> lines() {
        int[] widths = IntStream.range(0, HEADER.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(align(row, widths)));
        lines.add(1, "-".repeat(lines.stream().mapToInt(String::length).max().orElseThrow()));
        return lines;
    }

    private void addTree(PlanNode node, String branch, String indent) {
        rows.add(row(node, branch));
        if (node.hasExchange() && !shownFragments.add(node.getExchange().getSourceFragment())) {
            return;
        }
        List<PlanNode> inputs = node.hasExchange()
                ? List.of(plan.fragments()
                        .get(node.getExchange().getSourceFragment())
                        .getRoot())
                : node.getInputsList();
        for (int i = inputs.size() - 1; i > 0; i--) {
            addTree(inputs.get(i), indent + "|--", indent + "|  ");
        }
        if (!inputs.isEmpty()) {
            addTree(inputs.getFirst(), indent, indent);
        }
    }

    private List<String> row(PlanNode node, String branch) {
        List<NodeProfile> instances = byNode.getOrDefault(node.getId(), List.of());
        LongSummaryStatistics time =
                instances.stream().mapToLong(NodeProfile::getBusyNanos).summaryStatistics();
        return List.of(
                branch + title(plan, node.getId()),
                Integer.toString(instances.size()),
                Units.time((long) time.getAverage()),
                Units.time(Math.max(0, time.getMax())),
                Units.count(
                        instances.stream().mapToLong(NodeProfile::getOutputRows).sum()),
                Units.count(Math.round(node.getEstimatedRows())),
                MemoryTracker.format(instances.stream()
                        .mapToLong(NodeProfile::getPeakMemory)
                        .max()
                        .orElse(0)),
                describe(plan, node.getId()).detail());
    }

    /** The first and last columns are text, and those between are numbers. */
    private static String align(List<String> row, int[] widths) {
        StringBuilder line = new StringBuilder(row.getFirst())
                .repeat(' ', widths[0] - row.getFirst().length());
        for (int column = 1; column < row.size() - 1; column++) {
            line.repeat(' ', 2 + widths[column] - row.get(column).length()).append(row.get(column));
        }
        return line.append("  ").append(row.getLast()).toString().stripTrailing();
    }
}
