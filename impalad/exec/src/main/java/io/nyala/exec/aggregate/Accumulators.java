package io.nyala.exec.aggregate;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.aggregate.Accumulator;
import io.nyala.functions.aggregate.Groups;
import java.util.Arrays;
import java.util.stream.Stream;

/** The state of all calls of an aggregation, for one set of groups. */
final class Accumulators {
    private final AggregationPlan plan;
    private final Accumulator[] accumulators;
    private final BatchSelector[] flatteners;

    Accumulators(AggregationPlan plan, MemoryAccount memory) {
        this.plan = plan;
        accumulators = plan.calls().stream()
                .map(call -> call.function().newAccumulator(memory))
                .toArray(Accumulator[]::new);
        flatteners = plan.calls().stream()
                .map(call -> new BatchSelector(call.inputs().length))
                .toArray(BatchSelector[]::new);
    }

    void add(Groups groups, Batch input) {
        for (int i = 0; i < accumulators.length; i++) {
            FlatVector[] inputs =
                    flatteners[i].flatten(input.project(plan.calls().get(i).inputs()));
            if (plan.merging()) {
                accumulators[i].merge(groups, inputs);
            } else {
                accumulators[i].add(groups, inputs);
            }
        }
    }

    /** The keys, followed by each call's state columns. */
    Batch states(Vector[] keys, int groupCount) {
        Stream<Vector> states = Arrays.stream(accumulators).flatMap(call -> Arrays.stream(call.states(groupCount)));
        return new Batch(Stream.concat(Arrays.stream(keys), states).toArray(Vector[]::new), groupCount);
    }

    /** The keys, followed by each call's result. */
    Batch results(Vector[] keys, int groupCount) {
        Stream<Vector> results = Arrays.stream(accumulators).map(call -> call.results(groupCount));
        return new Batch(Stream.concat(Arrays.stream(keys), results).toArray(Vector[]::new), groupCount);
    }
}
