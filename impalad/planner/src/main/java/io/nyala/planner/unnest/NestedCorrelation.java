package io.nyala.planner.unnest;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.GetField;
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
        Plan subquery = hoist(apply.subquery(), nested, scalars);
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

    private static Plan hoist(Plan plan, Set<Column> nested, Precomputation scalars) {
        return plan.mapInputs(input -> hoist(input, nested, scalars))
                .mapExpressions(expression -> hoist(expression, nested, scalars));
    }

    /** A scalar field of an outer struct becomes an outer column like any other. */
    private static Expr hoist(Expr expression, Set<Column> nested, Precomputation scalars) {
        boolean isOuterField = expression instanceof GetField
                && !expression.type().isNested()
                && expression.readsAnyOf(nested)
                && !expression.anyMatch(part -> !(part instanceof GetField || part instanceof Column));
        return isOuterField
                ? scalars.columnFor(expression)
                : expression.mapOperands(operand -> hoist(operand, nested, scalars));
    }
}
