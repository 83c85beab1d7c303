package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of all inputs, under new columns.
 *
 * @param sources for each input, the column of it that feeds each output and has that output's type
 */
public record UnionAll(List<Plan> inputs, List<List<Column>> sources, List<Column> outputs) implements Plan {
    public UnionAll {
        inputs = List.copyOf(inputs);
        sources = List.copyOf(sources);
        outputs = List.copyOf(outputs);
    }

    /** The column of one input that feeds each output. */
    public Map<Column, Column> sourcesIn(int input) {
        Map<Column, Column> mapping = new HashMap<>();
        for (int i = 0; i < outputs.size(); i++) {
            mapping.put(outputs.get(i), sources.get(input).get(i));
        }
        return mapping;
    }

    @Override
    public Plan withInputs(List<Plan> newInputs) {
        return new UnionAll(newInputs, sources, outputs);
    }

    @Override
    public List<Expr> expressions() {
        return sources.stream().<Expr>flatMap(List::stream).toList();
    }
}
