package io.nyala.planner.unnest;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.AggregateCalls;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.ArrayList;
import java.util.List;

/**
 * A global aggregate that is about to gain keys, after which it has no row for an outer row without input.
 *
 * @param aggregate the original, under new result columns
 * @param results defines the original's columns from those, with the result over no rows where a group is missing
 */
record GlobalAggregate(Aggregate aggregate, List<Assignment> results) {
    static GlobalAggregate of(Aggregate global, ColumnAllocator allocator) {
        List<AggregateCall> calls = new ArrayList<>();
        List<Assignment> results = new ArrayList<>();
        for (AggregateCall call : global.calls()) {
            Column perGroup = allocator.copyOf(call.result());
            calls.add(call.withOutputs(List.of(perGroup)));
            results.add(new Assignment(call.result(), AggregateCalls.orEmptyResult(call, perGroup)));
        }
        return new GlobalAggregate(new Aggregate(global.input(), List.of(), calls), results);
    }

    /** Every outer row once, with the original's columns. */
    Plan joinTo(Plan outer, Plan groups, List<Expr> conditions) {
        return Project.extend(new Join(JoinKind.LEFT_OUTER, outer, groups, conditions), results);
    }
}
