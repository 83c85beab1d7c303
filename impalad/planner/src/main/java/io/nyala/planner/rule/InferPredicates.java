package io.nyala.planner.rule;

import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.Limit;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.Sort;
import io.nyala.planner.logical.Window;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * With {@code a.x > 5} below a join on {@code a.x = b.y}, the other side is filtered by {@code b.y > 5}. One walk from
 * the leaves gathers what is true of each node's rows.
 */
public final class InferPredicates {
    private InferPredicates() {}

    /** A plan, and conjuncts on single columns that are true of all its rows. */
    private record Known(Plan plan, Set<Expr> facts) {}

    public static Plan apply(Plan plan) {
        return visit(plan).plan();
    }

    private static Known visit(Plan original) {
        List<Known> inputs =
                original.inputs().stream().map(InferPredicates::visit).toList();
        Plan plan = original.withInputs(inputs.stream().map(Known::plan).toList());
        return switch (plan) {
            case Join join ->
                visitJoin(join, inputs.getFirst().facts(), inputs.getLast().facts());
            case Filter filter -> {
                Set<Expr> facts = new LinkedHashSet<>(inputs.getFirst().facts());
                filter.conjuncts().stream()
                        .filter(conjunct -> conjunct.columns().size() == 1 && !Calls.isVolatile(conjunct))
                        .forEach(facts::add);
                yield new Known(plan, facts);
            }
            case Project project ->
                new Known(plan, projected(project, inputs.getFirst().facts()));
            case Aggregate _, Sort _, Limit _, Window _ ->
                new Known(plan, visible(inputs.getFirst().facts(), plan));
            default -> new Known(plan, Set.of());
        };
    }

    private static Known visitJoin(Join join, Set<Expr> left, Set<Expr> right) {
        Implications implied = Implications.across(join, left, right);
        List<Expr> newLeft = implied.left().stream()
                .filter(fact -> !left.contains(fact))
                .distinct()
                .toList();
        List<Expr> newRight = implied.right().stream()
                .filter(fact -> !right.contains(fact))
                .distinct()
                .toList();
        Set<Expr> facts = new LinkedHashSet<>();
        if (join.kind().outputsLeft() && !join.kind().padsLeft()) {
            facts.addAll(left);
            facts.addAll(newLeft);
        }
        if (join.kind().outputsRight() && !join.kind().padsRight()) {
            facts.addAll(right);
            facts.addAll(newRight);
        }
        return new Known(join.withInputs(Filter.of(join.left(), newLeft), Filter.of(join.right(), newRight)), facts);
    }

    private static Set<Expr> projected(Project project, Set<Expr> facts) {
        Set<Expr> projected = new LinkedHashSet<>();
        for (Assignment assignment : project.assignments()) {
            if (assignment.value() instanceof Column source) {
                projected.addAll(Implications.transfer(facts, source, assignment.column()));
            }
        }
        return projected;
    }

    private static Set<Expr> visible(Set<Expr> facts, Plan plan) {
        return new LinkedHashSet<>(
                Conjuncts.split(List.copyOf(facts), plan.outputSet()).movable());
    }
}
