package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/** Each input row once for every projection. An output is new, unless every projection has that same input column. */
public record Expand(Plan input, List<List<Expr>> projections, List<Column> outputs) implements Plan {
    public Expand {
        projections = List.copyOf(projections);
        outputs = List.copyOf(outputs);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Expand(inputs.getFirst(), projections, outputs);
    }

    @Override
    public List<Expr> expressions() {
        return projections.stream().flatMap(List::stream).toList();
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> mapping) {
        return new Expand(
                input,
                projections.stream()
                        .map(row -> row.stream().map(mapping).toList())
                        .toList(),
                outputs);
    }
}
