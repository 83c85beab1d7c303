package io.nyala.planner.unnest;

import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Limit;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Sort;
import io.nyala.planner.logical.Window;
import java.util.ArrayList;
import java.util.List;

/** Restates a limit as a filter on row numbers, which can be counted for each outer row apart. */
final class NumberedLimit {
    private NumberedLimit() {}

    static Plan of(Limit limit, ColumnAllocator allocator) {
        Column number = allocator.allocate("row_number", SqlType.BIGINT);
        Window numbered = limit.input() instanceof Sort sort
                ? Window.rowNumber(sort.input(), List.of(), sort.keys(), number)
                : Window.rowNumber(limit.input(), List.of(), List.of(), number);
        List<Expr> kept = new ArrayList<>();
        if (limit.offset() > 0) {
            kept.add(compare(number, Comparison.Operator.GREATER, limit.offset()));
        }
        limit.rowsNeeded().ifPresent(last -> kept.add(compare(number, Comparison.Operator.LESS_OR_EQUAL, last)));
        return Filter.of(numbered, kept);
    }

    private static Expr compare(Column number, Comparison.Operator operator, long bound) {
        return new Comparison(operator, number, Literal.of(bound, SqlType.BIGINT)).toExpr();
    }
}
