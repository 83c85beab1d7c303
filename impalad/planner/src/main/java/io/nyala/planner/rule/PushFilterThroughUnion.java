package io.nyala.planner.rule;

import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.UnionAll;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** {@code Filter(UnionAll(x, y))} becomes {@code UnionAll(Filter(x), Filter(y))}. */
public final class PushFilterThroughUnion implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(UnionAll union, List<Expr> conjuncts))) {
            return Optional.empty();
        }
        return Conjuncts.split(conjuncts, union.outputSet())
                .moveInto(moved ->
                        union.withInputs(IntStream.range(0, union.inputs().size())
                                .mapToObj(i -> Filter.of(
                                        union.inputs().get(i), Conjuncts.substitute(moved, union.sourcesIn(i))))
                                .toList()));
    }
}
