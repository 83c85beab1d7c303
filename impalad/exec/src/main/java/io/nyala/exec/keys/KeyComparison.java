package io.nyala.exec.keys;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.WideVector;
import java.util.Arrays;

/** Compares rows of one key column with stored keys, as grouping does. */
final class KeyComparison {
    private KeyComparison() {}

    /** Sets {@code differs[i]} where row {@code rows[i]} is not the stored key {@code ids[rows[i]]}. */
    static void markDifferent(FlatVector keys, int[] rows, int count, FlatVector stored, int[] ids, boolean[] differs) {
        if (keys.mayHaveNulls() || stored.mayHaveNulls() || keys instanceof DoubleVector) {
            markAny(keys, rows, count, stored, ids, differs);
        } else if (keys instanceof LongVector longs) {
            markLongs(longs.values(), rows, count, ((LongVector) stored).values(), ids, differs);
        } else if (keys instanceof WideVector wide) {
            markLongs(wide.highs(), rows, count, ((WideVector) stored).highs(), ids, differs);
            markLongs(wide.lows(), rows, count, ((WideVector) stored).lows(), ids, differs);
        } else {
            markSlices((BytesVector) keys, rows, count, (BytesVector) stored, ids, differs);
        }
    }

    private static void markAny(
            FlatVector keys, int[] rows, int count, FlatVector stored, int[] ids, boolean[] differs) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            boolean isNull = keys.isNull(row);
            differs[i] |= isNull != stored.isNull(ids[row])
                    || (!isNull && ValueOrder.compare(keys, row, stored, ids[row]) != 0);
        }
    }

    private static void markLongs(long[] keys, int[] rows, int count, long[] stored, int[] ids, boolean[] differs) {
        for (int i = 0; i < count; i++) {
            if (keys[rows[i]] != stored[ids[rows[i]]]) {
                differs[i] = true;
            }
        }
    }

    private static void markSlices(
            BytesVector keys, int[] rows, int count, BytesVector stored, int[] ids, boolean[] differs) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int length = keys.lengths()[row];
            if (length != stored.lengths()[ids[row]]
                    || !sameBytes(keys.data(), keys.starts()[row], stored.data(), stored.starts()[ids[row]], length)) {
                differs[i] = true;
            }
        }
    }

    private static boolean sameBytes(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
        return length < Long.BYTES
                ? VectorHasher.partialWord(left, leftStart, length)
                        == VectorHasher.partialWord(right, rightStart, length)
                : Arrays.equals(left, leftStart, leftStart + length, right, rightStart, rightStart + length);
    }
}
