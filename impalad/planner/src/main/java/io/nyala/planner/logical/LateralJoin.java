package io.nyala.planner.logical;

import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/** Joins each left row by itself with the right rows for it: the right side may read the left one's columns. */
public record LateralJoin(JoinKind kind, Plan left, Plan right, List<Expr> conditions) implements Plan {
    public LateralJoin {
        conditions = List.copyOf(conditions);
    }

    @Override
    public List<Column> outputs() {
        return new Join(kind, left, right, conditions).outputs();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(left, right);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new LateralJoin(kind, inputs.getFirst(), inputs.getLast(), conditions);
    }

    @Override
    public List<Expr> expressions() {
        return conditions;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> mapping) {
        return new LateralJoin(
                kind,
                left,
                right,
                And.conjuncts(And.of(conditions.stream().map(mapping).toList())));
    }
}
