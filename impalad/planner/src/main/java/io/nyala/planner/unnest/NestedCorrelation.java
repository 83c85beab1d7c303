package io.nyala.planner.unnest;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.GetField;
import io.nyala.planner.expression.IsNull;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.NestedCall;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.Correlation;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.rule.Precomputation;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Deals with subqueries that read nested columns of their outer row, which cannot be the keys of a join. */
final class NestedCorrelation {
    private NestedCorrelation() {}

    /** A plan for the apply, unless its subquery can be joined as it is. */
    static Optional<Plan> unnest(Apply apply, ColumnAllocator allocator) {
        Set<Column> nested = apply.input().outputSet();
        nested.removeIf(column -> !column.type().isNested());
        if (nested.isEmpty() || !Correlation.reads(apply.subquery(), nested)) {
            return Optional.empty();
        }
        Precomputation scalars = new Precomputation(allocator);
        Plan subquery = hoist(apply.subquery(), apply.input().outputSet(), scalars);
        if (!scalars.isEmpty()) {
            Plan hoisted = apply.withInputs(List.of(scalars.addTo(apply.input()), subquery));
            return Optional.of(new Unnester(allocator).unnest(hoisted));
        }
        return SubplanBuilder.canRun(subquery) ? Optional.of(SubplanBuilder.of(apply, allocator)) : Optional.empty();
    }

    static NyalaException mixesWithTables() {
        return new NyalaException(
                ErrorCode.NOT_SUPPORTED,
                "this subquery cannot read both a table and a collection of the outer query;"
                        + " join the collection in the outer query");
    }

    private static Plan hoist(Plan plan, Set<Column> outer, Precomputation scalars) {
        return plan.mapInputs(input -> hoist(input, outer, scalars))
                .mapExpressions(expression -> hoist(expression, outer, scalars));
    }

    /** A scalar that is taken out of an outer value, such as a struct's field, becomes an outer column like any other. */
    private static Expr hoist(Expr expression, Set<Column> outer, Precomputation scalars) {
        boolean isOuterPart = !expression.type().isNested()
                && expression.operands().stream()
                        .anyMatch(operand -> operand.type().isNested())
                && expression.readsAnyOf(outer)
                && expression.readsOnly(outer)
                && !expression.anyMatch(NestedCorrelation::mayFail);
        return isOuterPart
                ? scalars.columnFor(expression)
                : expression.mapOperands(operand -> hoist(operand, outer, scalars));
    }

    private static boolean mayFail(Expr part) {
        return switch (part) {
            case Column _, Literal _, GetField _, IsNull _ -> false;
            case NestedCall call -> call.kind() == NestedCall.Kind.CAST;
            default -> true;
        };
    }
}
