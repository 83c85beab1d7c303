package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;
import java.util.OptionalLong;

/**
 * The input's rows in order.
 *
 * @param limit how many of the first rows a top-N keeps
 */
public record Sort(Plan input, List<SortKey> keys, OptionalLong limit) implements Plan {
    public Sort {
        keys = List.copyOf(keys);
    }

    public Sort(Plan input, List<SortKey> keys) {
        this(input, keys, OptionalLong.empty());
    }

    @Override
    public List<Column> outputs() {
        return input.outputs();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Sort(inputs.getFirst(), keys, limit);
    }

    @Override
    public List<Expr> expressions() {
        return keys.stream().<Expr>map(SortKey::column).toList();
    }
}
