package io.nyala.planner.rule;

import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Expand;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import java.util.List;
import java.util.Optional;

/** Conjuncts on columns that every projection passes on drop rows before they are repeated. */
public final class PushFilterThroughExpand implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Expand expand, List<Expr> conjuncts))) {
            return Optional.empty();
        }
        return Conjuncts.split(conjuncts, expand.input().outputSet())
                .moveInto(moved -> expand.mapInputs(input -> new Filter(input, moved)));
    }
}
