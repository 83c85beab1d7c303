package io.nyala.exec.aggregate;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.exec.pipeline.BatchSlicer;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.pipeline.Source;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Takes one range of partitions after another, merges all threads' states in it, and puts out its results. */
final class StateMerger implements Source {
    /** So many states are merged at a time, if there are enough partitions, so that the table stays in the caches. */
    private static final int STATES_PER_RANGE = 1 << 15;

    private static final int MAX_EXPECTED_GROUPS = 1 << 18;

    private final AggregationPlan plan;
    private final List<PartitionedStates> parts;
    private final AtomicInteger nextPartition;
    private final OperatorContext context;
    private @Nullable GroupTable table;
    private @Nullable BatchSelector selector;
    private @Nullable BatchSlicer results;
    private int[] rows = new int[0];
    private int firstPartition;
    private int endPartition;
    private int part;
    private int merged;

    /** The parts must all be there by the first poll. All mergers of an aggregation share {@code nextPartition}. */
    StateMerger(
            AggregationPlan plan, List<PartitionedStates> parts, AtomicInteger nextPartition, OperatorContext context) {
        this.plan = plan.ofStates();
        this.parts = parts;
        this.nextPartition = nextPartition;
        this.context = context;
    }

    @Override
    public Poll poll() {
        if (table == null) {
            return startRange() ? Poll.AGAIN : Poll.FINISHED;
        }
        if (part < parts.size()) {
            mergeSome(table, parts.get(part));
            return Poll.AGAIN;
        }
        if (results == null) {
            results = new BatchSlicer(table.results(), context.batchSize());
        }
        Batch next = results.next();
        if (next != null) {
            return new Poll.Rows(next);
        }
        table.close();
        table = null;
        results = null;
        return Poll.AGAIN;
    }

    private boolean startRange() {
        long states = plan.keys().length == 0
                ? 1
                : parts.stream().mapToLong(some -> some.states().size()).sum();
        long ranges =
                Math.max(states / STATES_PER_RANGE, Math.min(states / Batch.DEFAULT_SIZE, 2L * context.parallelism()));
        int width = PartitionedStates.PARTITIONS
                / Integer.highestOneBit(Math.clamp(ranges, 1, PartitionedStates.PARTITIONS));
        firstPartition = nextPartition.getAndAdd(width);
        endPartition = firstPartition + width;
        if (firstPartition >= PartitionedStates.PARTITIONS) {
            return false;
        }
        table = new GroupTable(
                plan, (int) Math.min(MAX_EXPECTED_GROUPS, states * width / PartitionedStates.PARTITIONS), context);
        part = 0;
        return true;
    }

    private void mergeSome(GroupTable target, PartitionedStates source) {
        int from = source.bounds()[firstPartition] + merged;
        int left = source.bounds()[endPartition] - from;
        int count = Math.min(Batch.DEFAULT_SIZE, left);
        if (count > 0) {
            if (selector == null) {
                selector = new BatchSelector(source.states().width());
            }
            rows = Positions.range(rows, from, count);
            target.add(selector.select(source.states(), rows, count));
        }
        merged = count == left ? 0 : merged + count;
        part += count == left ? 1 : 0;
    }
}
