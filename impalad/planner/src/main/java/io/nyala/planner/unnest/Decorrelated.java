package io.nyala.planner.unnest;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Correlation;
import io.nyala.planner.logical.Plan;
import java.util.List;
import java.util.Set;

/**
 * A subquery that no longer reads the outer plan. Its rows for one outer row are those that meet the conditions.
 *
 * @param plan has all of the subquery's columns, and those that the conditions need
 */
record Decorrelated(Plan plan, List<Expr> conditions) {
    static Decorrelated of(Plan outer, Plan subquery, ColumnAllocator allocator) {
        return new ConjunctLifter(outer.outputSet(), allocator)
                .lift(subquery)
                .orElseGet(() -> overDomain(outer, subquery, allocator));
    }

    /** The general form, whose conditions are all equalities. */
    static Decorrelated overDomain(Plan outer, Plan subquery, ColumnAllocator allocator) {
        Set<Column> available = outer.outputSet();
        List<Column> parameters = Correlation.outerColumns(subquery).stream()
                .filter(available::contains)
                .toList();
        Parameterized pushed = new DomainPusher(new Domain(outer, parameters, allocator), allocator).push(subquery);
        return new Decorrelated(pushed.plan(), pushed.sameAs(parameters));
    }
}
