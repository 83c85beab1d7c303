package io.nyala.exec.aggregate;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.spill.StoredBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out the partitions of some states, in ranges that are small enough to merge. Any thread may call it. */
final class StateRanges {
    /** So many states are merged at a time, if there are enough partitions, so that the table stays in the caches. */
    private static final int STATES_PER_RANGE = 1 << 15;
    /** A table with room to grow takes about so many times the bytes of its states. */
    private static final int TABLE_FACTOR = 8;

    private final List<PartitionedStates> parts;
    private final int round;
    private int nextPartition;

    /** The parts must all be there by the first call. */
    StateRanges(List<PartitionedStates> parts, int round) {
        this.parts = parts;
        this.round = round;
    }

    int round() {
        return round;
    }

    synchronized @Nullable Range next(OperatorContext context) {
        if (nextPartition == PartitionedStates.PARTITIONS) {
            return null;
        }
        long states = parts.stream().mapToLong(part -> part.states().size()).sum();
        long bytes = parts.stream().mapToLong(part -> part.states().bytes()).sum();
        long forCaches =
                Math.max(states / STATES_PER_RANGE, Math.min(states / Batch.DEFAULT_SIZE, 2L * context.parallelism()));
        long forMemory = context.shelf().isForced()
                ? 2
                : TABLE_FACTOR * bytes / context.shelf().workingBytes(context.parallelism());
        int width = PartitionedStates.PARTITIONS
                / Math.clamp(Math.max(forCaches, forMemory), 1, PartitionedStates.PARTITIONS);
        int first = nextPartition;
        nextPartition = Math.min(PartitionedStates.PARTITIONS, first + width);
        return new Range(first, nextPartition, states * (nextPartition - first) / PartitionedStates.PARTITIONS);
    }

    /** All partitions as one range. */
    synchronized @Nullable Range all() {
        int first = nextPartition;
        nextPartition = PartitionedStates.PARTITIONS;
        return first == nextPartition ? null : new Range(first, nextPartition, 1);
    }

    void discard() {
        parts.forEach(part -> part.states().discard());
    }

    /** Reads the states of some neighbouring partitions, on one thread. */
    final class Range {
        private final int first;
        private final int end;
        private final long expectedStates;
        private @Nullable BatchSelector selector;
        private int[] rows = new int[0];
        private int part;
        private int taken;

        private Range(int first, int end, long expectedStates) {
            this.first = first;
            this.end = end;
            this.expectedStates = expectedStates;
        }

        long expectedStates() {
            return expectedStates;
        }

        @Nullable
        Batch next() {
            for (; part < parts.size(); part++, taken = 0) {
                PartitionedStates source = parts.get(part);
                int from = source.bounds()[first] + taken;
                if (from < source.bounds()[end]) {
                    return read(source.states().partWith(from), from, source.bounds()[end]);
                }
            }
            return null;
        }

        private Batch read(StoredBatch.Part stored, int from, int to) {
            int offset = from - stored.first();
            int count = Math.min(
                    Batch.DEFAULT_SIZE, Math.min(to - from, stored.rows().size() - offset));
            taken += count;
            if (count == stored.rows().size()) {
                return stored.rows();
            }
            if (selector == null) {
                selector = new BatchSelector(stored.rows().width());
            }
            rows = Positions.range(rows, offset, count);
            return selector.select(stored.rows(), rows, count);
        }
    }
}
