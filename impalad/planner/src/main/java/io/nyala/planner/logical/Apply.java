package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A dependent join: every input row once, with the result of a subquery for that row. Any expression in the subquery
 * may read columns of the input, and of the inputs of enclosing applies; grouping, sort and union keys may not.
 */
public record Apply(Plan input, Plan subquery, Form form, Column result) implements Plan {
    /** What is asked of the subquery's rows. */
    public sealed interface Form {}

    /** The value of this output of the subquery in its only row: NULL for no row, and an error for two. */
    public record Scalar(Column value) implements Form {}

    /** Whether there is a row. */
    public record Exists() implements Form {}

    /** Whether an expression over the input is among the values of an output of the same type, by IN's NULL rules. */
    public record In(Expr needle, Column value) implements Form {}

    @Override
    public List<Column> outputs() {
        List<Column> outputs = new ArrayList<>(input.outputs());
        outputs.add(result);
        return outputs;
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input, subquery);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Apply(inputs.getFirst(), inputs.getLast(), form, result);
    }

    @Override
    public List<Expr> expressions() {
        return switch (form) {
            case Scalar(Column value) -> List.of(value);
            case Exists _ -> List.of();
            case In(Expr needle, Column value) -> List.of(needle, value);
        };
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> mapping) {
        return form instanceof In(Expr needle, Column value)
                ? new Apply(input, subquery, new In(mapping.apply(needle), value), result)
                : this;
    }
}
