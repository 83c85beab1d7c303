package io.nyala.exec.window;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.aggregate.Accumulator;
import io.nyala.functions.aggregate.BoundAggregate;
import io.nyala.functions.aggregate.Groups;
import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * Aggregates many ranges of rows at once, as the groups of one accumulator. Level 0 has the rows, and each item of a
 * higher level is the state of a few items below it. A range is its ragged ends and, between them, a range of the next
 * level. Neighbours mostly share that one, so sliding frames take constant time each, however long they are.
 */
final class SegmentTree implements Partitions.RangeAggregator {
    private static final int FAN_OUT_BITS = 2;
    /** Fewer states, for functions such as {@code ndv} whose states are large. */
    private static final int WIDE_FAN_OUT_BITS = 4;

    private final BoundAggregate function;
    private final VisibleRows visible;
    private final MemoryAccount memory;
    private final int bits;
    private final List<Items> levels = new ArrayList<>();

    // The items that wait to be added, and their groups.
    private final int[] waitingItems = new int[Batch.DEFAULT_SIZE];
    private final int[] waitingGroups = new int[Batch.DEFAULT_SIZE];
    private int waiting;

    /** The visible rows' arguments, or else states. */
    private record Items(Batch columns, int size, boolean areRows, BatchSelector selector) {
        Items(Batch columns, int size, boolean areRows) {
            this(columns, size, areRows, new BatchSelector(columns.width()));
        }
    }

    private SegmentTree(BoundAggregate function, Items leaves, VisibleRows visible, MemoryAccount memory) {
        this.function = function;
        this.visible = visible;
        this.memory = memory;
        bits = function.stateTypes().stream().allMatch(SqlType::isNumeric) ? FAN_OUT_BITS : WIDE_FAN_OUT_BITS;
        levels.add(leaves);
    }

    static SegmentTree ofRows(BoundAggregate function, Batch arguments, VisibleRows visible, MemoryAccount memory) {
        return new SegmentTree(function, new Items(arguments, visible.size(), true), visible, memory);
    }

    static SegmentTree ofStates(BoundAggregate function, Batch states, MemoryAccount memory) {
        return new SegmentTree(
                function,
                new Items(states, states.size(), false),
                ListedRows.without(null, states.size(), memory),
                memory);
    }

    /** The results between each two neighbouring edges, of which no two are equal. It needs no higher level. */
    FlatVector aggregateAdjacent(int[] edges, MemoryAccount resultMemory) {
        Target target = new Target(resultMemory);
        for (int range = 0; range < edges.length - 1; range++) {
            target.add(levels.getFirst(), range, edges[range], edges[range + 1]);
        }
        target.flush(levels.getFirst());
        return target.accumulator.results(edges.length - 1);
    }

    /** The state of each range. */
    Batch states(Ranges ranges, MemoryAccount stateMemory) {
        return aggregate(0, ranges, stateMemory).states().columns();
    }

    @Override
    public FlatVector aggregate(Ranges ranges, MemoryAccount resultMemory) {
        return aggregate(0, ranges, resultMemory).accumulator.results(ranges.size() + 1);
    }

    /** Each range gets its items from left to right, for functions such as {@code group_concat}. */
    private Target aggregate(int level, Ranges ranges, MemoryAccount stateMemory) {
        Items items = level(level);
        Target target = new Target(stateMemory);
        Ranges middles = new Ranges(ranges.size());
        int[] middleOf = new int[ranges.size()];
        for (int range = 0; range < ranges.size(); range++) {
            int start = ranges.start(range);
            int end = ranges.end(range);
            // The left end is never empty, so that the accumulator meets all groups now, in their order.
            middleOf[range] = end - start > (2 << bits) ? middles.add((start >> bits) + 1, end >> bits) : Ranges.EMPTY;
            target.add(items, range, start, middleOf[range] == Ranges.EMPTY ? end : ((start >> bits) + 1) << bits);
        }
        target.flush(items);
        if (middles.size() == 0) {
            return target;
        }
        Items middleStates = aggregate(level + 1, middles, stateMemory).states();
        for (int range = 0; range < ranges.size(); range++) {
            if (middleOf[range] != Ranges.EMPTY) {
                target.add(middleStates, range, middleOf[range], middleOf[range] + 1);
            }
        }
        target.flush(middleStates);
        for (int range = 0; range < ranges.size(); range++) {
            if (middleOf[range] != Ranges.EMPTY) {
                target.add(items, range, middles.end(middleOf[range]) << bits, ranges.end(range));
            }
        }
        target.flush(items);
        return target;
    }

    private Items level(int level) {
        if (level == levels.size()) {
            Items below = levels.getLast();
            Target target = new Target(memory);
            for (int item = 0; item < (below.size() >> bits); item++) {
                target.add(below, item, item << bits, (item + 1) << bits);
            }
            target.flush(below);
            levels.add(target.states());
        }
        return levels.get(level);
    }

    /** An accumulator that is given items one by one, and takes them by the batch. */
    private final class Target {
        private final Accumulator accumulator;
        private int groupCount;

        Target(MemoryAccount stateMemory) {
            accumulator = function.newAccumulator(stateMemory);
        }

        void add(Items items, int group, int start, int end) {
            for (int item = start; item < end; item++) {
                waitingItems[waiting] = items.areRows() ? visible.row(item) : item;
                waitingGroups[waiting++] = group;
                if (waiting == waitingItems.length) {
                    flush(items);
                }
            }
        }

        void flush(Items items) {
            if (waiting > 0) {
                BatchSelector selector = items.selector();
                FlatVector[] inputs = selector.flatten(selector.select(items.columns(), waitingItems, waiting));
                groupCount = Math.max(groupCount, waitingGroups[waiting - 1] + 1);
                Groups groups = new Groups(waitingGroups, waiting, groupCount);
                if (items.areRows()) {
                    accumulator.add(groups, inputs);
                } else {
                    accumulator.merge(groups, inputs);
                }
                waiting = 0;
            }
        }

        Items states() {
            return new Items(new Batch(accumulator.states(groupCount), groupCount), groupCount, false);
        }
    }
}
