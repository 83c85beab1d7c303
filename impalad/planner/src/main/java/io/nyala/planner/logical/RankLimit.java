package io.nyala.planner.logical;

import io.nyala.functions.AnalyticFunction;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;
import java.util.stream.Stream;

/**
 * Drops rows whose {@code ranking} in their partition is over {@code most}, and may keep some of them: a partitioned
 * top-N that needs no exchange, for a {@link Window} above it.
 *
 * @param orderKeys how many of the first sort keys decide the rank
 */
public record RankLimit(
        Plan input, List<Column> partition, List<SortKey> order, AnalyticFunction ranking, int orderKeys, long most)
        implements Plan {
    public RankLimit {
        partition = List.copyOf(partition);
        order = List.copyOf(order);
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
        return new RankLimit(inputs.getFirst(), partition, order, ranking, orderKeys, most);
    }

    @Override
    public List<Expr> expressions() {
        return Stream.<Expr>concat(partition.stream(), order.stream().map(SortKey::column))
                .toList();
    }
}
