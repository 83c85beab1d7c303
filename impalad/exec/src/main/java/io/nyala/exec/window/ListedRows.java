package io.nyala.exec.window;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.keys.KeyTable;
import io.nyala.exec.sort.Ties;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The visible ones of rows that are all in memory. */
final class ListedRows implements VisibleRows {
    private final int size;
    // Both are absent if every row is visible.
    private final int @Nullable [] before;
    private final int @Nullable [] rows;

    private ListedRows(int size, int @Nullable [] before, int @Nullable [] rows) {
        this.size = size;
        this.before = before;
        this.rows = rows;
    }

    static ListedRows of(PlanProto.WindowCall call, PartitionsInMemory partitions) {
        boolean[] hidden = switch (call.getSkip()) {
            case NULLS -> partitions.column(call.getArguments(0)).vectorOf(0).nulls();
            case DUPLICATES -> duplicates(partitions.columns(call.getArgumentsList()), partitions);
            case NONE, UNRECOGNIZED -> null;
        };
        return without(hidden, partitions.size(), partitions.memory());
    }

    static ListedRows without(boolean @Nullable [] hidden, int count, MemoryAccount memory) {
        if (hidden == null) {
            return new ListedRows(count, null, null);
        }
        int[] before = memory.grow(new int[0], count + 1L);
        int[] rows = memory.grow(new int[0], count);
        int size = 0;
        for (int row = 0; row < count; row++) {
            rows[size] = row;
            size += hidden[row] ? 0 : 1;
            before[row + 1] = size;
        }
        return new ListedRows(size, before, rows);
    }

    /** Marks the rows whose values an earlier row of their partition has. */
    private static boolean[] duplicates(Batch values, PartitionsInMemory partitions) {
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

    @Override
    public int size() {
        return size;
    }

    @Override
    public int before(int row) {
        return before == null ? row : before[row];
    }

    @Override
    public int row(int number) {
        return rows == null ? number : rows[number];
    }
}
