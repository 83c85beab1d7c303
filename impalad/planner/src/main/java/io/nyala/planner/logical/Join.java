package io.nyala.planner.logical;

import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Pairs rows for which all conditions are true. The left side streams, and the right side is held in memory.
 *
 * @param mark the BOOLEAN that a mark join adds; other kinds have none
 */
public record Join(JoinKind kind, Plan left, Plan right, List<Expr> conditions, Optional<Column> mark, JoinHints hints)
        implements Plan {
    public Join {
        conditions = List.copyOf(conditions);
    }

    public Join(JoinKind kind, Plan left, Plan right, List<Expr> conditions, JoinHints hints) {
        this(kind, left, right, conditions, Optional.empty(), hints);
    }

    public Join(JoinKind kind, Plan left, Plan right, List<Expr> conditions) {
        this(kind, left, right, conditions, JoinHints.NONE);
    }

    public Join withKind(JoinKind newKind) {
        return new Join(newKind, left, right, conditions, mark, hints);
    }

    public Join withConditions(List<Expr> newConditions) {
        return new Join(kind, left, right, newConditions, mark, hints);
    }

    public Join withInputs(Plan newLeft, Plan newRight) {
        return new Join(kind, newLeft, newRight, conditions, mark, hints);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return withInputs(inputs.getFirst(), inputs.getLast());
    }

    /** The same join with its inputs exchanged. Its kind must have a mirror. */
    public Join mirrored() {
        return new Join(kind.mirror().orElseThrow(), /* left= */ right, /* right= */ left, conditions, mark, hints);
    }

    @Override
    public List<Column> outputs() {
        List<Column> outputs = new ArrayList<>();
        if (kind.outputsLeft()) {
            outputs.addAll(left.outputs());
        }
        if (kind.outputsRight()) {
            outputs.addAll(right.outputs());
        }
        mark.ifPresent(outputs::add);
        return outputs;
    }

    @Override
    public List<Plan> inputs() {
        return List.of(left, right);
    }

    @Override
    public List<Expr> expressions() {
        return conditions;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> mapping) {
        return withConditions(
                And.conjuncts(And.of(conditions.stream().map(mapping).toList())));
    }
}
