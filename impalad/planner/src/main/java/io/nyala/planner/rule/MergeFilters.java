package io.nyala.planner.rule;

import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import java.util.List;
import java.util.Optional;

/** {@code Filter(a, Filter(b, x))} becomes {@code Filter(b AND a, x)}, and a filter of nothing goes. */
public final class MergeFilters implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        return switch (plan) {
            case Filter filter when filter.conjuncts().isEmpty() -> Optional.of(filter.input());
            case Filter(Filter inner, List<Expr> conjuncts) ->
                Optional.of(new Filter(inner.input(), Conjuncts.union(inner.conjuncts(), conjuncts)));
            default -> Optional.empty();
        };
    }
}
