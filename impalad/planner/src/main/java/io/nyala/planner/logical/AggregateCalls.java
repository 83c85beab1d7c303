package io.nyala.planner.logical;

import io.nyala.columns.Value;
import io.nyala.functions.aggregate.Aggregates;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Coalesce;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import java.util.List;

/** What the planner needs to know of aggregate functions. */
public final class AggregateCalls {
    private AggregateCalls() {}

    /** The call's result where there was a group, and its result over no rows where that left a NULL. */
    public static Expr orEmptyResult(AggregateCall call, Column groupResult) {
        Value empty = Aggregates.bind(call.function(), call.argumentTypes()).emptyResult();
        return empty.isNull()
                ? groupResult
                : new Coalesce(List.of(groupResult, new Literal(empty, groupResult.type())));
    }

    /** The types of the columns that the call's PARTIAL step puts out. */
    public static List<SqlType> stateTypes(AggregateCall call) {
        return Aggregates.bind(call.function(), call.argumentTypes()).stateTypes();
    }
}
