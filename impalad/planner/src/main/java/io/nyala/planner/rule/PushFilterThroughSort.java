package io.nyala.planner.rule;

import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Sort;
import java.util.List;
import java.util.Optional;

/** {@code Filter(Sort(x))} becomes {@code Sort(Filter(x))}, unless the sort is a top-N. */
public final class PushFilterThroughSort implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Sort sort, List<Expr> conjuncts))) {
            return Optional.empty();
        }
        return Conjuncts.splitIf(sort.limit().isEmpty(), conjuncts, sort)
                .moveInto(moved -> sort.mapInputs(input -> new Filter(input, moved)));
    }
}
