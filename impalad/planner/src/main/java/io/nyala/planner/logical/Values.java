package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rows of expressions that read no input. */
public record Values(List<Column> outputs, List<List<Expr>> rows) implements Plan {
    public Values {
        outputs = List.copyOf(outputs);
        rows = List.copyOf(rows);
    }

    /** One row of no columns: the input of a SELECT without FROM. */
    public static Values oneRow() {
        return new Values(List.of(), List.of(List.of()));
    }

    public static Values empty(List<Column> outputs) {
        return new Values(outputs, List.of());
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
        return rows.stream().flatMap(List::stream).toList();
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> mapping) {
        return new Values(
                outputs,
                rows.stream().map(row -> row.stream().map(mapping).toList()).toList());
    }
}
