package io.nyala.planner.rule;

import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.Map;
import java.util.Optional;

/** {@code Join(Project(Join(a, b)), c)} becomes {@code Project(Join(Join(a, b), c))}, so that all three can move. */
public final class PullProjectAboveJoin implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Join join) || join.kind().isNullAware()) {
            return Optional.empty();
        }
        JoinKind kind = join.kind();
        if (kind.outputsLeft() && !kind.padsLeft() && join.left() instanceof Project project && hidesJoin(project)) {
            return Optional.of(pull(project, join, join.withInputs(project.input(), join.right())));
        }
        if (kind.outputsRight() && !kind.padsRight() && join.right() instanceof Project project && hidesJoin(project)) {
            return Optional.of(pull(project, join, join.withInputs(join.left(), project.input())));
        }
        return Optional.empty();
    }

    private static boolean hidesJoin(Project project) {
        Plan below = project.input() instanceof Filter filter ? filter.input() : project.input();
        return below instanceof Join && project.expressions().stream().noneMatch(Calls::isVolatile);
    }

    private static Plan pull(Project project, Join original, Join bypassing) {
        Map<Column, Expr> definitions = project.definitions();
        Join join = bypassing.withConditions(Conjuncts.substitute(original.conditions(), definitions));
        // The projection's input may be a join that now has a projection of its own to give up.
        return new Project(
                new PullProjectAboveJoin().apply(join).orElse(join),
                original.outputs().stream()
                        .map(column -> new Assignment(column, definitions.getOrDefault(column, column)))
                        .toList());
    }
}
