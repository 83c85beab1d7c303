package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;
import java.util.OptionalLong;

/** Skips {@code offset} rows, and then keeps at most {@code count}. */
public record Limit(Plan input, OptionalLong count, long offset) implements Plan {
    public Limit(Plan input, long count) {
        this(input, OptionalLong.of(count), 0);
    }

    /** How many rows of the input it needs at most. */
    public OptionalLong rowsNeeded() {
        return count.isEmpty() || count.getAsLong() > Long.MAX_VALUE - offset
                ? OptionalLong.empty()
                : OptionalLong.of(offset + count.getAsLong());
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
        return new Limit(inputs.getFirst(), count, offset);
    }

    @Override
    public List<Expr> expressions() {
        return List.of();
    }
}
