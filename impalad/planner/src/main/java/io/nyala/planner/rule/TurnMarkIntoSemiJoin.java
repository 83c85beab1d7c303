package io.nyala.planner.rule;

import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.List;
import java.util.Optional;

/** A filter on the mark of a mark join makes it a semi join, and a filter on its negation an anti join. */
public final class TurnMarkIntoSemiJoin implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Join join, List<Expr> conjuncts))
                || join.mark().isEmpty()) {
            return Optional.empty();
        }
        Column mark = join.mark().get();
        boolean wanted = conjuncts.contains(mark);
        Expr test = wanted ? mark : Calls.not(mark);
        if (!conjuncts.contains(test)) {
            return Optional.empty();
        }
        JoinKind anti = join.kind().isNullAware() ? JoinKind.NULL_AWARE_ANTI : JoinKind.LEFT_ANTI;
        Join filtering = new Join(
                wanted ? JoinKind.LEFT_SEMI : anti, join.left(), join.right(), join.conditions(), join.hints());
        return Optional.of(Filter.of(
                Project.extend(filtering, List.of(new Assignment(mark, Literal.of(wanted)))),
                conjuncts.stream().filter(conjunct -> !conjunct.equals(test)).toList()));
    }
}
