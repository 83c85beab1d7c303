package io.nyala.server.profile;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Draws a plan's tree as Impala does: a node's first input continues its column, and the others branch off. */
final class PlanTree {
    private static final String COLUMN = "|  ";

    /**
     * @param heading what comes before the node's title
     * @param indent what comes before the lines under that
     */
    record Line(NodeReport node, String heading, String indent) {}

    private PlanTree() {}

    static List<Line> of(PlanReport plan) {
        Set<Integer> branches = new HashSet<>();
        plan.nodes().forEach(node -> node.inputs().stream().skip(1).forEach(branches::add));
        return plan.nodes().stream()
                .map(node -> {
                    String indent = COLUMN.repeat(node.depth());
                    return new Line(
                            node,
                            branches.contains(node.id()) ? COLUMN.repeat(node.depth() - 1) + "|--" : indent,
                            indent);
                })
                .toList();
    }
}
