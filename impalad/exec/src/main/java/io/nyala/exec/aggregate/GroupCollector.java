package io.nyala.exec.aggregate;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.VectorHasher;
import io.nyala.exec.keys.KeyTable;
import io.nyala.exec.pipeline.BatchSlicer;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Sink;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of an aggregation. While the groups that it meets are mostly new, as sorted keys are, it sets them
 * aside whenever its table is about to outgrow the processor's caches. Once they come back it keeps one table to the end.
 */
final class GroupCollector implements Sink {
    private static final int CACHED_GROUPS = 1 << 16;
    /** One group in 256 is remembered, by bits of its hash that do not choose its partition. */
    private static final long SAMPLE_BITS = 0xFF00;

    private static final double MAX_SHARE_OF_REPEATS = 0.2;

    private final AggregationPlan plan;
    private final OperatorContext context;
    private final Consumer<PartitionedStates> parts;
    private final Runnable onFinish;
    private final VectorHasher hasher = new VectorHasher();
    private final KeyTable sampledHashes;
    private @Nullable GroupTable table;
    private boolean groupsRepeat;

    GroupCollector(
            AggregationPlan plan, OperatorContext context, Consumer<PartitionedStates> parts, Runnable onFinish) {
        this.plan = plan;
        this.context = context;
        this.parts = parts;
        this.onFinish = onFinish;
        sampledHashes = KeyTable.of(List.of(Layout.LONG), context.memory());
    }

    @Override
    public void push(Batch input) {
        if (table == null) {
            table = new GroupTable(plan, sampledHashes.size() == 0 ? 0 : CACHED_GROUPS, context);
        }
        table.add(input);
        if (!groupsRepeat && table.size() > CACHED_GROUPS - Batch.DEFAULT_SIZE) {
            setAside(table, true);
        }
    }

    @Override
    public void finish() {
        if (table != null) {
            setAside(table, false);
        }
        onFinish.run();
    }

    private void setAside(GroupTable full, boolean moreMayCome) {
        Batch states = full.states();
        // The states' arrays live on until they are copied, and the index of the keys does not.
        full.close();
        table = null;
        context.memory().reserve(states.retainedBytes());
        int[] keys = IntStream.range(0, plan.keys().length).toArray();
        BatchSelector flattener = new BatchSelector(keys.length);
        BatchSlicer slices = new BatchSlicer(states, 2 * CACHED_GROUPS);
        for (Batch slice = slices.next(); slice != null; slice = slices.next()) {
            long[] hashes =
                    keys.length == 0 ? new long[1] : hasher.hash(slice.size(), flattener.flatten(slice.project(keys)));
            parts.accept(PartitionedStates.of(slice, hashes, context.memory()));
            if (moreMayCome) {
                groupsRepeat = shareOfRepeats(hashes, slice.size()) > MAX_SHARE_OF_REPEATS;
            }
        }
        context.memory().release(states.retainedBytes());
    }

    /** How many of these groups have been set aside before, judged by a sample. */
    private double shareOfRepeats(long[] hashes, int count) {
        long[] sample = Arrays.stream(hashes, 0, count)
                .filter(hash -> (hash & SAMPLE_BITS) == 0)
                .toArray();
        int before = sampledHashes.size();
        sampledHashes.put(
                new FlatVector[] {new LongVector(sample, null, sample.length)}, sample.length, new int[sample.length]);
        return 1 - (double) (sampledHashes.size() - before) / Math.max(1, sample.length);
    }
}
