package io.nyala.exec.window;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.aggregate.Accumulator;
import io.nyala.functions.aggregate.BoundAggregate;
import io.nyala.functions.aggregate.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates ranges of a stored partition. A range is its part of its first batch, some whole batches whose states are
 * kept, and its part of its last batch. They are merged in that order.
 */
final class StoredAggregator implements Partitions.RangeAggregator {
    private static final int RECENT_TREES = 4;
    private static final int OF_WHOLE_BATCHES = -1;

    /** The items from {@code start} to {@code end} of one batch's tree, or of that of all batches. */
    private record Part(int range, int tree, int start, int end) {}

    private final BoundAggregate function;
    private final StoredPartition partition;
    private final Recent<SegmentTree> ofBatch;
    private final int[] arguments;
    private @Nullable SegmentTree ofWholeBatches;

    StoredAggregator(BoundAggregate function, StoredPartition partition, int[] arguments) {
        this.function = function;
        this.partition = partition;
        ofBatch = new Recent<>(RECENT_TREES, batch -> {
            Batch rows = partition.batch(batch).project(arguments);
            return SegmentTree.ofRows(
                    function,
                    rows,
                    ListedRows.without(null, rows.size(), MemoryAccount.UNCOUNTED),
                    MemoryAccount.UNCOUNTED);
        });
        this.arguments = arguments;
    }

    /** Made on demand: its states may be as large as the partition, and short frames do without them. */
    private SegmentTree ofWholeBatches() {
        if (ofWholeBatches != null) {
            return ofWholeBatches;
        }
        Accumulator totals = function.newAccumulator(partition.memory());
        BatchSelector flattener = new BatchSelector(arguments.length);
        for (int batch = 0; batch < partition.batchCount(); batch++) {
            Batch rows = partition.batch(batch).project(arguments);
            int[] groups = new int[rows.size()];
            Arrays.fill(groups, batch);
            totals.add(new Groups(groups, groups.length, batch + 1), flattener.flatten(rows));
        }
        ofWholeBatches = SegmentTree.ofStates(
                function, new Batch(totals.states(partition.batchCount()), partition.batchCount()), partition.memory());
        return ofWholeBatches;
    }

    @Override
    public FlatVector aggregate(Ranges ranges, MemoryAccount resultMemory) {
        List<Part> heads = new ArrayList<>();
        List<Part> middles = new ArrayList<>();
        List<Part> tails = new ArrayList<>();
        for (int range = 0; range < ranges.size(); range++) {
            int first = partition.batchOf(ranges.start(range));
            int last = partition.batchOf(ranges.end(range) - 1);
            int offset = partition.startOf(first);
            heads.add(new Part(
                    range,
                    first,
                    ranges.start(range) - offset,
                    Math.min(ranges.end(range), partition.startOf(first + 1)) - offset));
            if (last > first + 1) {
                middles.add(new Part(range, OF_WHOLE_BATCHES, first + 1, last));
            }
            if (last > first) {
                tails.add(new Part(range, last, 0, ranges.end(range) - partition.startOf(last)));
            }
        }
        Accumulator results = function.newAccumulator(resultMemory);
        int groups = 0;
        for (List<Part> parts : List.of(heads, middles, tails)) {
            for (int from = 0, to = 0; from < parts.size(); from = to) {
                while (to < parts.size()
                        && parts.get(to).tree() == parts.get(from).tree()) {
                    to++;
                }
                groups = Math.max(groups, parts.get(to - 1).range() + 1);
                merge(parts.subList(from, to), groups, results, resultMemory);
            }
        }
        return results.results(ranges.size() + 1);
    }

    /** The parts are of one tree. */
    private void merge(List<Part> parts, int groups, Accumulator results, MemoryAccount memory) {
        Ranges distinct = new Ranges(parts.size());
        int[] picks = new int[parts.size()];
        for (int i = 0; i < picks.length; i++) {
            picks[i] = distinct.add(parts.get(i).start(), parts.get(i).end());
        }
        int tree = parts.getFirst().tree();
        Batch states = (tree == OF_WHOLE_BATCHES ? ofWholeBatches() : ofBatch.get(tree)).states(distinct, memory);
        BatchSelector selector = new BatchSelector(states.width());
        results.merge(
                new Groups(parts.stream().mapToInt(Part::range).toArray(), picks.length, groups),
                selector.flatten(selector.select(states, picks, picks.length)));
    }
}
