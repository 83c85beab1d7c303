package io.nyala.exec.sort;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;

/**
 * The stretches of rows that are all in memory.
 *
 * @param ids the number of each row's stretch
 * @param bounds stretch {@code i} has the rows from {@code bounds[i]} up to {@code bounds[i + 1]}
 */
public record Ties(int[] ids, int[] bounds, int count) implements Stretches {
    /** The keys are flat vectors, with at least one row. */
    public static Ties of(Batch keys, MemoryAccount memory) {
        int[] ids = memory.grow(new int[0], keys.size());
        for (Vector key : keys.columns()) {
            markChanges((FlatVector) key, ids);
        }
        for (int row = 1; row < ids.length; row++) {
            ids[row] += ids[row - 1];
        }
        int count = ids[ids.length - 1] + 1;
        int[] bounds = memory.grow(new int[0], count + 1);
        for (int row = 0; row < ids.length; row++) {
            bounds[ids[row] + 1] = row + 1;
        }
        return new Ties(ids, bounds, count);
    }

    /** Whether two rows of flat vectors agree, NULL with NULL too. */
    public static boolean agree(Batch left, int leftRow, Batch right, int rightRow) {
        for (int i = 0; i < left.width(); i++) {
            if (differ((FlatVector) left.column(i), leftRow, (FlatVector) right.column(i), rightRow)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int start(int row) {
        return bounds[ids[row]];
    }

    @Override
    public int end(int row) {
        return bounds[ids[row] + 1];
    }

    @Override
    public int number(int row) {
        return ids[row];
    }

    private static void markChanges(FlatVector key, int[] changes) {
        if (key instanceof LongVector longs && !longs.mayHaveNulls()) {
            long[] values = longs.values();
            for (int row = 1; row < changes.length; row++) {
                changes[row] |= values[row] != values[row - 1] ? 1 : 0;
            }
            return;
        }
        for (int row = 1; row < changes.length; row++) {
            if (changes[row] == 0 && differ(key, row, key, row - 1)) {
                changes[row] = 1;
            }
        }
    }

    private static boolean differ(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        boolean isNull = left.isNull(leftRow);
        return isNull != right.isNull(rightRow) || (!isNull && ValueOrder.compare(left, leftRow, right, rightRow) != 0);
    }
}
