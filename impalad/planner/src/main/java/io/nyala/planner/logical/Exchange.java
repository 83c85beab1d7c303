package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;

/**
 * Moves rows between hosts, in no order. Only distribution adds these, and each ends a fragment.
 *
 * @param keys the columns whose hash picks the host of a SHUFFLE
 */
public record Exchange(Plan input, Kind kind, List<Column> keys) implements Plan {
    /** Where the rows go. */
    public enum Kind {
        /** To the coordinator. */
        GATHER,
        /** Each to every executor. */
        BROADCAST,
        /** Each to one executor. */
        SHUFFLE
    }

    public Exchange {
        keys = List.copyOf(keys);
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
        return new Exchange(inputs.getFirst(), kind, keys);
    }

    @Override
    public List<Expr> expressions() {
        return List.copyOf(keys);
    }
}
