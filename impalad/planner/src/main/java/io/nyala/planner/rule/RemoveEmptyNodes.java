package io.nyala.planner.rule;

import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.CatalogRows;
import io.nyala.planner.logical.Change;
import io.nyala.planner.logical.Exchange;
import io.nyala.planner.logical.Expand;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.LateralJoin;
import io.nyala.planner.logical.Limit;
import io.nyala.planner.logical.ParentRows;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.RankLimit;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.logical.SharedRows;
import io.nyala.planner.logical.Sort;
import io.nyala.planner.logical.Subplan;
import io.nyala.planner.logical.UnionAll;
import io.nyala.planner.logical.Unnest;
import io.nyala.planner.logical.Values;
import io.nyala.planner.logical.Window;
import io.nyala.planner.logical.Write;
import java.util.List;
import java.util.Optional;

/** A node that can have no rows becomes an empty {@link Values}, so that nothing below it runs. */
public final class RemoveEmptyNodes implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        return yieldsNothing(plan) ? Optional.of(Values.empty(plan.outputs())) : Optional.empty();
    }

    private static boolean yieldsNothing(Plan plan) {
        return switch (plan) {
            case Filter(Plan input, List<Expr> conjuncts) ->
                isEmpty(input) || conjuncts.contains(Literal.FALSE) || conjuncts.contains(Literal.UNKNOWN);
            case Limit limit -> isEmpty(limit.input()) || limit.count().orElse(1) == 0;
            case Join join ->
                (isEmpty(join.left()) && !join.kind().keepsUnmatchedRight())
                        || (isEmpty(join.right()) && !join.kind().keepsUnmatchedLeft());
            case Aggregate aggregate -> isEmpty(aggregate.input()) && !aggregate.isGlobal();
            case Project _, Sort _, Window _, RankLimit _, Expand _, Unnest _, Subplan _, UnionAll _ ->
                plan.inputs().stream().allMatch(RemoveEmptyNodes::isEmpty);
            case Scan scan -> scan.hasNoPartitions();
            case Values _,
                    CatalogRows _,
                    Apply _,
                    LateralJoin _,
                    ParentRows _,
                    SharedRows _,
                    Exchange _,
                    Write _,
                    Change _ -> false;
        };
    }

    private static boolean isEmpty(Plan plan) {
        return plan instanceof Values values && values.rows().isEmpty();
    }
}
