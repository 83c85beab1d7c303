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
 * Aggregates ranges of rows in time that grows with the logarithm of their length. Level 0 has the rows, and each item
 * of a higher level is the state of a few items below it. A range takes the items at its ragged ends from each level,
 * from left to right. Many ranges are done at once, as the groups of one accumulator.
 */
final class SegmentTree {
    private static final int FAN_OUT_BITS = 2;
    /** Fewer states, for functions such as {@code ndv} whose states are large. */
    private static final int WIDE_FAN_OUT_BITS = 4;

    private final BoundAggregate function;
    private final VisibleRows visible;
    private final MemoryAccount memory;
    private final int bits;
    private final List<Level> levels = new ArrayList<>();

    // The items that wait to be added, and their groups.
    private final int[] items;
    private final int[] groups;
    private int waiting;

    private record Level(Batch items, int size, BatchSelector selector) {
        Level(Batch items, int size) {
            this(items, size, new BatchSelector(items.width()));
        }
    }

    /** An accumulator, which must meet its groups in the order of their numbers. */
    private static final class Target {
        final Accumulator accumulator;
        int groupCount;

        Target(Accumulator accumulator) {
            this.accumulator = accumulator;
        }
    }

    SegmentTree(BoundAggregate function, Batch arguments, VisibleRows visible, MemoryAccount memory) {
        this.function = function;
        this.visible = visible;
        this.memory = memory;
        boolean small = function.stateTypes().stream().allMatch(SqlType::isNumeric);
        bits = small ? FAN_OUT_BITS : WIDE_FAN_OUT_BITS;
        levels.add(new Level(arguments, visible.size()));
        items = new int[Batch.DEFAULT_SIZE];
        groups = new int[Batch.DEFAULT_SIZE];
    }

    /** The results between each two neighbouring edges, of which no two are equal. It needs no higher level. */
    FlatVector aggregateAdjacent(int[] edges, MemoryAccount resultMemory) {
        Target target = new Target(function.newAccumulator(resultMemory));
        for (int range = 0; range < edges.length - 1; range++) {
            add(target, 0, range, edges[range], edges[range + 1]);
        }
        flush(target, 0);
        return target.accumulator.results(edges.length - 1);
    }

    /** The results for ranges that are not empty, followed by the result for no rows. */
    FlatVector aggregate(int[] starts, int[] ends, int count, MemoryAccount resultMemory) {
        Target target = new Target(function.newAccumulator(resultMemory));
        int[] rest = new int[count];
        for (int range = 0; range < count; range++) {
            add(target, 0, range, starts[range], starts[range] + 1);
            rest[range] = starts[range] + 1;
        }
        flush(target, 0);
        addRanges(target, 0, rest, ends, count);
        return target.accumulator.results(count + 1);
    }

    private void addRanges(Target target, int level, int[] starts, int[] ends, int count) {
        int[] upperStarts = new int[count];
        int[] upperEnds = new int[count];
        boolean climbs = false;
        for (int range = 0; range < count; range++) {
            int start = starts[range];
            int end = ends[range];
            if (end - start >= 2 << bits) {
                upperStarts[range] = ((start - 1) >> bits) + 1;
                upperEnds[range] = end >> bits;
                end = upperStarts[range] << bits;
                climbs = true;
            }
            add(target, level, range, start, end);
        }
        flush(target, level);
        if (!climbs) {
            return;
        }
        if (level + 1 == levels.size()) {
            addLevel();
        }
        addRanges(target, level + 1, upperStarts, upperEnds, count);
        for (int range = 0; range < count; range++) {
            if (upperEnds[range] > 0) {
                add(target, level, range, upperEnds[range] << bits, ends[range]);
            }
        }
        flush(target, level);
    }

    private void addLevel() {
        int top = levels.size() - 1;
        int size = levels.get(top).size() >> bits;
        Target target = new Target(function.newAccumulator(memory));
        for (int item = 0; item < size; item++) {
            add(target, top, item, item << bits, (item + 1) << bits);
        }
        flush(target, top);
        levels.add(new Level(new Batch(target.accumulator.states(size), size), size));
    }

    private void add(Target target, int level, int group, int start, int end) {
        for (int item = start; item < end; item++) {
            items[waiting] = item;
            groups[waiting++] = group;
            if (waiting == items.length) {
                flush(target, level);
            }
        }
    }

    private void flush(Target target, int level) {
        if (waiting == 0) {
            return;
        }
        if (level == 0) {
            for (int i = 0; i < waiting; i++) {
                items[i] = visible.row(items[i]);
            }
        }
        Level source = levels.get(level);
        FlatVector[] inputs = source.selector().flatten(source.selector().select(source.items(), items, waiting));
        target.groupCount = Math.max(target.groupCount, groups[waiting - 1] + 1);
        Groups batch = new Groups(groups, waiting, target.groupCount);
        if (level == 0) {
            target.accumulator.add(batch, inputs);
        } else {
            target.accumulator.merge(batch, inputs);
        }
        waiting = 0;
    }
}
