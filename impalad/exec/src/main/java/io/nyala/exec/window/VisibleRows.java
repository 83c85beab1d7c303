package io.nyala.exec.window;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.keys.KeyTable;
import io.nyala.exec.sort.Ties;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows that a call sees, numbered from 0. IGNORE NULLS and DISTINCT hide some, so frames stay ranges of the rest. */
final class VisibleRows {
    private final int size;
    // Both are absent if every row is visible.
    private final int @Nullable [] before;
    private final int @Nullable [] rows;

    private VisibleRows(int size, int @Nullable [] before, int @Nullable [] rows) {
        this.size = size;
        this.before = before;
        this.rows = rows;
    }

    static VisibleRows of(PlanProto.WindowCall call, Partitions partitions) {
        boolean[] hidden = switch (call.getSkip()) {
            case NULLS -> partitions.column(call.getArguments(0)).nulls();
            case DUPLICATES -> duplicates(partitions.columns(call.getArgumentsList()), partitions);
            case NONE, UNRECOGNIZED -> null;
        };
        if (hidden == null) {
            return new VisibleRows(partitions.size(), null, null);
        }
        int[] before = partitions.memory().grow(new int[0], partitions.size() + 1L);
        int[] rows = partitions.memory().grow(new int[0], partitions.size());
        int size = 0;
        for (int row = 0; row < partitions.size(); row++) {
            rows[size] = row;
            size += hidden[row] ? 0 : 1;
            before[row + 1] = size;
        }
        return new VisibleRows(size, before, rows);
    }

    /** Marks the rows whose values an earlier row of their partition has. */
    private static boolean[] duplicates(Batch values, Partitions partitions) {
        boolean[] duplicates = partitions.memory().grow(new boolean[0], values.size());
        try (MemoryTracker scratch = partitions.memory().child("an analytic function")) {
            FlatVector[] keys = new BatchSelector(values.width()).flatten(values);
            KeyTable table = KeyTable.of(Arrays.stream(keys).map(Vector::layout).toList(), scratch);
            int[] ids = scratch.grow(new int[0], values.size());
            table.put(keys, values.size(), ids);
            int[] seenUntil = scratch.grow(new int[0], table.size());
            Ties bounds = partitions.bounds();
            for (int row = 0; row < values.size(); row++) {
                duplicates[row] = row < seenUntil[ids[row]];
                seenUntil[ids[row]] = bounds.end(row);
            }
        }
        return duplicates;
    }

    int size() {
        return size;
    }

    /** How many visible rows come before a row. */
    int before(int row) {
        return before == null ? row : before[row];
    }

    /** The row that has this number among the visible ones. */
    int row(int number) {
        return rows == null ? number : rows[number];
    }
}
