package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;

/**
 * The current batch of the {@link Subplan} whose body this node is in.
 *
 * @param positions of each output: 0 for the row's identity, and the subplan's parameters from 1 on
 */
public record ParentRows(List<Column> outputs, List<Integer> positions) implements Plan {
    public ParentRows {
        outputs = List.copyOf(outputs);
        positions = List.copyOf(positions);
    }

    public Column identity() {
        return outputs.get(positions.indexOf(0));
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }

    @Override
    public List<Expr> expressions() {
        return List.of();
    }
}
