package io.nyala.planner.rule;

import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.NullRejection;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.List;
import java.util.Optional;

/** An outer join stops padding a side with NULLs if a filter or a join above it would drop those rows anyway. */
public final class SimplifyOuterJoins implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        Plan simplified = switch (plan) {
            case Filter filter -> filter.mapInputs(input -> narrow(input, filter.conjuncts()));
            case Join join
            when !join.kind().isNullAware() ->
                narrowSides(
                        join,
                        join.conditions(),
                        !join.kind().keepsUnmatchedLeft(),
                        !join.kind().keepsUnmatchedRight());
            default -> plan;
        };
        return simplified.isSameNode(plan) ? Optional.empty() : Optional.of(simplified);
    }

    /** A plan with the same rows, as far as they satisfy the conjuncts: the given one if nothing changes. */
    private static Plan narrow(Plan plan, List<Expr> conjuncts) {
        return switch (plan) {
            case Filter filter -> filter.mapInputs(input -> narrow(input, conjuncts));
            case Project project -> project.mapInputs(input -> narrow(input, conjuncts));
            case Join join -> {
                JoinKind kind = narrowKind(join, conjuncts);
                Join narrowed = kind == join.kind() ? join : join.withKind(kind);
                yield narrowSides(
                        narrowed,
                        conjuncts,
                        kind.outputsLeft() && !kind.padsLeft(),
                        kind.outputsRight() && !kind.padsRight());
            }
            default -> plan;
        };
    }

    private static Join narrowSides(Join join, List<Expr> conjuncts, boolean narrowLeft, boolean narrowRight) {
        Plan left = narrowLeft ? narrow(join.left(), conjuncts) : join.left();
        Plan right = narrowRight ? narrow(join.right(), conjuncts) : join.right();
        return left.isSameNode(join.left()) && right.isSameNode(join.right()) ? join : join.withInputs(left, right);
    }

    private static JoinKind narrowKind(Join join, List<Expr> conjuncts) {
        JoinKind kind = join.kind();
        if (kind != JoinKind.LEFT_OUTER && !kind.padsLeft()) {
            return kind;
        }
        boolean padsLeft =
                kind.padsLeft() && !NullRejection.rejects(conjuncts, join.left().outputSet());
        boolean padsRight = kind.padsRight()
                && !NullRejection.rejects(conjuncts, join.right().outputSet());
        if (padsLeft) {
            return padsRight ? JoinKind.FULL_OUTER : JoinKind.RIGHT_OUTER;
        }
        return padsRight ? JoinKind.LEFT_OUTER : JoinKind.INNER;
    }
}
