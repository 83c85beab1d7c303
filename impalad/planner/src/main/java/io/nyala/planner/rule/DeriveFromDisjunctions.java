package io.nyala.planner.rule;

import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.Or;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.simplify.Simplifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The join condition {@code (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)} gains {@code a.x IN (1, 3)} and
 * {@code b.y IN (2, 4)}, which can then be pushed to the tables.
 */
public final class DeriveFromDisjunctions {
    private DeriveFromDisjunctions() {}

    public static Plan apply(Plan original) {
        Plan plan = original.mapInputs(DeriveFromDisjunctions::apply);
        if (!(plan instanceof Join join) || join.conditions().stream().noneMatch(Or.class::isInstance)) {
            return plan;
        }
        List<Plan> relations = new ArrayList<>();
        if (!join.kind().keepsUnmatchedLeft()) {
            addRelations(join.left(), relations);
        }
        if (!join.kind().keepsUnmatchedRight()) {
            addRelations(join.right(), relations);
        }
        List<Expr> derived = new ArrayList<>();
        for (Expr condition : join.conditions()) {
            if (condition instanceof Or) {
                relations.forEach(relation ->
                        derived.addAll(And.conjuncts(Simplifier.simplify(weaken(condition, relation.outputSet())))));
            }
        }
        return join.withConditions(Conjuncts.union(join.conditions(), derived));
    }

    private static void addRelations(Plan plan, List<Plan> relations) {
        if (plan instanceof Join) {
            plan.inputs().forEach(input -> addRelations(input, relations));
        } else {
            relations.add(plan);
        }
    }

    /** A condition on these columns alone that is true wherever the given one is. */
    private static Expr weaken(Expr condition, Set<Column> columns) {
        if (condition instanceof And || condition instanceof Or) {
            return condition.mapOperands(term -> weaken(term, columns));
        }
        return condition.readsOnly(columns) && !Calls.isVolatile(condition) ? condition : Literal.TRUE;
    }
}
