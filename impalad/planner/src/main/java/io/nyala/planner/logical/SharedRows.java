package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The rows of a plan that is computed once for all nodes with this id. Each host reads those that it has computed itself.
 * The body is no input of this node, and only the last step of planning adds these.
 *
 * @param outputs one for each of the body's, in their order
 */
public record SharedRows(int id, Plan body, List<Column> outputs) implements Leaf {
    public SharedRows {
        outputs = List.copyOf(outputs);
    }

    /** The nodes of a plan and, once each, those of the bodies that it reads. */
    public static List<Plan> nodesAndBodies(Plan plan) {
        List<Plan> nodes = new ArrayList<>(plan.nodes());
        Set<Integer> seen = new HashSet<>();
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i) instanceof SharedRows shared && seen.add(shared.id())) {
                nodes.addAll(shared.body().nodes());
            }
        }
        return nodes;
    }
}
