package io.nyala.planner.rule;

import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Plan;
import java.util.List;
import java.util.Optional;

/**
 * A conjunct on one side of a join moves into that side unless the join pads it with NULLs, and holds for an equal
 * key of the other side too. Over an inner join, the remaining conjuncts become its conditions.
 */
public final class PushFilterIntoJoin implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Join join, List<Expr> conjuncts))) {
            return Optional.empty();
        }
        JoinKind kind = join.kind();
        Conjuncts left = Conjuncts.splitIf(kind.outputsLeft() && !kind.padsLeft(), conjuncts, join.left());
        Conjuncts right = Conjuncts.splitIf(kind.outputsRight() && !kind.padsRight(), left.staying(), join.right());
        Conjuncts both = Conjuncts.splitIf(kind == JoinKind.INNER, right.staying(), join);
        if (both.staying().size() == conjuncts.size()) {
            return Optional.empty();
        }
        Join conditioned = join.withConditions(Conjuncts.union(join.conditions(), both.movable()));
        Implications implied = Implications.across(conditioned, left.movable(), right.movable());
        Join filtered = conditioned.withInputs(
                Filter.of(join.left(), Conjuncts.union(left.movable(), implied.left())),
                Filter.of(join.right(), Conjuncts.union(right.movable(), implied.right())));
        return Optional.of(Filter.of(filtered, both.staying()));
    }
}
