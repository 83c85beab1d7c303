package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;
import java.util.Optional;

/**
 * Moves rows between hosts, in no order. Only distribution adds these, and each ends a fragment.
 *
 * @param keys the columns whose hash picks the host of a SHUFFLE
 * @param choice of a BROADCAST that another attempt at the query could do without
 */
public record Exchange(Plan input, Kind kind, List<Column> keys, Optional<Broadcast> choice) implements Plan {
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

    public Exchange(Plan input, Kind kind, List<Column> keys) {
        this(input, kind, keys, Optional.empty());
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
        return new Exchange(inputs.getFirst(), kind, keys, choice);
    }

    @Override
    public List<Expr> expressions() {
        return List.copyOf(keys);
    }
}
