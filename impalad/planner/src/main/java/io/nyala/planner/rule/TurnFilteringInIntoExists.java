package io.nyala.planner.rule;

import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.IsNull;
import io.nyala.planner.expression.Or;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.Correlation;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import java.util.List;
import java.util.Optional;

/**
 * A filter treats NULL as false. So there {@code x IN (SELECT y ...)} is {@code EXISTS (... WHERE x = y)}, and a
 * correlated {@code x NOT IN (SELECT y ...)} is {@code NOT EXISTS (... WHERE x = y OR x IS NULL OR y IS NULL)}.
 */
public final class TurnFilteringInIntoExists implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Apply apply, List<Expr> conjuncts))
                || !(apply.form() instanceof Apply.In(Expr needle, Column value))
                || Calls.isVolatile(needle)) {
            return Optional.empty();
        }
        Expr match = Comparison.equal(needle, value);
        if (conjuncts.contains(apply.result())) {
            return Optional.of(new Filter(exists(apply, match), conjuncts));
        }
        // An uncorrelated NOT IN does better as a null-aware join, which keeps the equality as its key.
        if (conjuncts.contains(Calls.not(apply.result()))
                && !Correlation.outerColumns(apply.subquery()).isEmpty()) {
            Expr notFalse = Or.of(List.of(match, new IsNull(needle), new IsNull(value)));
            return Optional.of(new Filter(exists(apply, notFalse), conjuncts));
        }
        return Optional.empty();
    }

    private static Plan exists(Apply in, Expr condition) {
        return new Apply(in.input(), new Filter(in.subquery(), condition), new Apply.Exists(), in.result());
    }
}
