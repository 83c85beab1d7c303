package io.nyala.planner.rule;

import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.Plan;
import java.util.Optional;

/** A join condition on one side alone filters that side, unless its rows come out without a match. */
public final class PushJoinConditions implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Join join) || join.conditions().isEmpty()) {
            return Optional.empty();
        }
        Conjuncts left = Conjuncts.splitIf(!join.kind().keepsUnmatchedLeft(), join.conditions(), join.left());
        Conjuncts right = Conjuncts.splitIf(!join.kind().keepsUnmatchedRight(), left.staying(), join.right());
        if (right.staying().size() == join.conditions().size()) {
            return Optional.empty();
        }
        return Optional.of(join.withConditions(right.staying())
                .withInputs(Filter.of(join.left(), left.movable()), Filter.of(join.right(), right.movable())));
    }
}
