package io.nyala.planner.rule;

import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import java.util.List;
import java.util.Optional;

/** Conjuncts that do not read a subquery's result drop rows before the subquery is asked about them. */
public final class PushFilterThroughApply implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Apply apply, List<Expr> conjuncts))) {
            return Optional.empty();
        }
        return Conjuncts.split(conjuncts, apply.input().outputSet())
                .moveInto(moved -> apply.withInputs(List.of(new Filter(apply.input(), moved), apply.subquery())));
    }
}
