package io.nyala.exec.keys;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.NestedVector;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Compares rows of one key column with stored keys, as grouping does. */
final class KeyComparison {
    private KeyComparison() {}

    /** Sets {@code differs[i]} where row {@code rows[i]} is not the stored key {@code ids[rows[i]]}. */
    static void markDifferent(FlatVector keys, int[] rows, int count, FlatVector stored, int[] ids, boolean[] differs) {
        boolean[] nulls = keys.nulls();
        if (nulls != null || stored.mayHaveNulls()) {
            markNulls(nulls, rows, count, stored.nulls(), ids, differs);
        }
        switch (keys) {
            case LongVector longs ->
                markLongs(longs.values(), nulls, rows, count, ((LongVector) stored).values(), ids, differs);
            case WideVector wide -> {
                markLongs(wide.highs(), nulls, rows, count, ((WideVector) stored).highs(), ids, differs);
                markLongs(wide.lows(), nulls, rows, count, ((WideVector) stored).lows(), ids, differs);
            }
            case DoubleVector doubles ->
                markDoubles(doubles, rows, count, ((DoubleVector) stored).values(), ids, differs);
            case BytesVector slices -> markSlices(slices, rows, count, (BytesVector) stored, ids, differs);
            case NestedVector _ -> throw Layout.notScalar();
        }
    }

    private static void markNulls(
            boolean @Nullable [] nulls,
            int[] rows,
            int count,
            boolean @Nullable [] stored,
            int[] ids,
            boolean[] differs) {
        for (int i = 0; i < count; i++) {
            differs[i] |= (nulls != null && nulls[rows[i]]) ^ (stored != null && stored[ids[rows[i]]]);
        }
    }

    private static void markLongs(
            long[] keys,
            boolean @Nullable [] nulls,
            int[] rows,
            int count,
            long[] stored,
            int[] ids,
            boolean[] differs) {
        for (int i = 0; i < count; i++) {
            if (keys[rows[i]] != stored[ids[rows[i]]]) {
                differs[i] |= nulls == null || !nulls[rows[i]];
            }
        }
    }

    private static void markDoubles(
            DoubleVector keys, int[] rows, int count, double[] stored, int[] ids, boolean[] differs) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (VectorHasher.canonicalBits(keys.values()[row]) != VectorHasher.canonicalBits(stored[ids[row]])) {
                differs[i] |= !keys.isNull(row);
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
                differs[i] |= !keys.isNull(row);
            }
        }
    }

    private static boolean sameBytes(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
        if (length > 2 * Long.BYTES) {
            return Arrays.equals(left, leftStart, leftStart + length, right, rightStart, rightStart + length);
        }
        int first = Math.min(length, Long.BYTES);
        return ((VectorHasher.partialWord(left, leftStart, first) ^ VectorHasher.partialWord(right, rightStart, first))
                        | (VectorHasher.partialWord(left, leftStart + first, length - first)
                                ^ VectorHasher.partialWord(right, rightStart + first, length - first)))
                == 0;
    }
}
