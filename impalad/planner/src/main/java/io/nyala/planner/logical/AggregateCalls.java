package io.nyala.planner.logical;

import io.nyala.columns.Value;
import io.nyala.functions.aggregate.Aggregates;
import io.nyala.planner.expression.Coalesce;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import java.util.List;
import java.util.stream.IntStream;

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

    /** The calls of a step that puts out states, each in new columns. */
    public static List<AggregateCall> intoStates(List<AggregateCall> calls, ColumnAllocator allocator) {
        return calls.stream()
                .map(call ->
                        call.withOutputs(Aggregates.bind(call.function(), call.argumentTypes()).stateTypes().stream()
                                .map(type -> allocator.allocate(call.result().name(), type))
                                .toList()))
                .toList();
    }

    /** The calls of a step that merges the states of an earlier one. */
    public static List<AggregateCall> fromStates(List<AggregateCall> calls, List<AggregateCall> earlier) {
        return IntStream.range(0, calls.size())
                .mapToObj(i -> calls.get(i).withArguments(earlier.get(i).outputs()))
                .toList();
    }
}
