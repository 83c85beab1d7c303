package io.nyala.exec.aggregate;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.keys.KeyTable;
import io.nyala.exec.pipeline.OperatorContext;

/** One thread's groups with their states. */
final class GroupTable implements AutoCloseable {
    private final AggregationPlan plan;
    private final MemoryTracker memory;
    private final KeyTable keys;
    private final Grouper grouper;
    private final Accumulators accumulators;

    GroupTable(AggregationPlan plan, int expectedGroups, OperatorContext context) {
        this.plan = plan;
        memory = context.memory().child("an aggregation");
        keys = KeyTable.of(plan.keyLayouts(), expectedGroups, memory);
        grouper = new Grouper(keys, plan.keys().length, memory);
        accumulators = new Accumulators(plan, memory);
    }

    void add(Batch input) {
        accumulators.add(grouper.group(input.project(plan.keys())), input);
    }

    int size() {
        return keys.size();
    }

    long bytes() {
        return memory.used();
    }

    Batch states() {
        return accumulators.states(keys.keys(), keys.size());
    }

    /** Without keys there is one row, also for no input. */
    Batch results() {
        return accumulators.results(keys.keys(), plan.keys().length == 0 ? 1 : keys.size());
    }

    @Override
    public void close() {
        memory.close();
    }
}
