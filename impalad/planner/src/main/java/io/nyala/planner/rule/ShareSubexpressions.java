package io.nyala.planner.rule;

import io.nyala.planner.expression.Call;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** {@code Project(a * b, a * b * c)} becomes {@code Project(t, t * c)} over {@code Project(t := a * b)}. */
public final class ShareSubexpressions implements Rule {
    private final ColumnAllocator allocator;

    public ShareSubexpressions(ColumnAllocator allocator) {
        this.allocator = allocator;
    }

    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Project project)) {
            return Optional.empty();
        }
        Set<Expr> seen = new HashSet<>();
        Set<Expr> repeated = new HashSet<>();
        project.expressions().forEach(expression -> findRepeated(expression, seen, repeated));
        if (repeated.isEmpty()) {
            return Optional.empty();
        }
        Precomputation shared = new Precomputation(allocator);
        Plan sharing = project.mapExpressions(expression -> replace(expression, repeated, shared));
        return Optional.of(sharing.mapInputs(shared::addTo));
    }

    /** Looks only at calls that every row evaluates: one under a CASE, say, might fail for the other rows. */
    private static void findRepeated(Expr expression, Set<Expr> seen, Set<Expr> repeated) {
        if (!(expression instanceof Call call)) {
            return;
        }
        if (seen.add(call)) {
            call.arguments().forEach(argument -> findRepeated(argument, seen, repeated));
        } else if (!Calls.isVolatile(call)
                && Calls.castOperand(call).filter(Column.class::isInstance).isEmpty()) {
            repeated.add(call);
        }
    }

    private static Expr replace(Expr expression, Set<Expr> repeated, Precomputation shared) {
        return repeated.contains(expression)
                ? shared.columnFor(expression)
                : expression.mapOperands(operand -> replace(operand, repeated, shared));
    }
}
