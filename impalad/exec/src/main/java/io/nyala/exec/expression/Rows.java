package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import java.util.stream.IntStream;

/**
 * The rows of a batch that a node must compute: the first {@code count} of {@code positions}, which ascend.
 *
 * <p>The methods that pick some of them branch on no value, and may write into the array that they read.
 */
record Rows(int[] positions, int count) {
    private static volatile int[] naturals = new int[0];

    static Rows first(int count) {
        int[] positions = naturals;
        if (positions.length < count) {
            positions =
                    IntStream.range(0, Math.max(2 * count, Batch.DEFAULT_SIZE)).toArray();
            naturals = positions;
        }
        return new Rows(positions, count);
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** The position after the last row. */
    int end() {
        return count == 0 ? 0 : positions[count - 1] + 1;
    }

    /** Whether these are the first rows of the batch, without a gap. */
    boolean isDense() {
        return end() == count;
    }

    int copyTo(int[] picked) {
        System.arraycopy(positions, 0, picked, 0, count);
        return count;
    }

    /** Picks the rows whose flag is as wanted. */
    int pick(boolean[] flags, boolean wanted, int[] picked) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = positions[i];
            picked[found] = row;
            found += (flags[row] ^ !wanted) ? 1 : 0;
        }
        return found;
    }

    /** Picks the rows where a vector is NULL, or those where it is not. */
    int pickNulls(Vector vector, boolean wanted, int[] picked) {
        boolean[] nulls = switch (vector) {
            case FlatVector flat -> flat.nulls();
            case DictionaryVector coded -> coded.dictionary().nulls();
            case ConstantVector _ -> null;
        };
        if (nulls == null) {
            return vector.mayHaveNulls() == wanted ? copyTo(picked) : 0;
        }
        return vector instanceof DictionaryVector coded
                ? pickByEntry(nulls, coded.ids(), wanted, picked)
                : pick(nulls, wanted, picked);
    }

    private int pickByEntry(boolean[] flags, int[] ids, boolean wanted, int[] picked) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = positions[i];
            picked[found] = row;
            found += (flags[ids[row]] ^ !wanted) ? 1 : 0;
        }
        return found;
    }

    /** These rows without those where a vector is NULL. If there may be any, the result is in {@code buffer}. */
    Rows withoutNulls(Vector vector, int[] buffer) {
        return vector.mayHaveNulls() ? new Rows(buffer, pickNulls(vector, false, buffer)) : this;
    }

    /** Picks the rows where a BOOLEAN vector is true. */
    int pickTrue(Vector truths, int[] picked) {
        Rows known = withoutNulls(truths, picked);
        return switch (truths) {
            case FlatVector flat -> known.pickOnes(((LongVector) flat).values(), picked);
            case DictionaryVector coded ->
                known.pickOnes(((LongVector) coded.dictionary()).values(), coded.ids(), picked);
            case ConstantVector constant -> constant.valueAt(0).equals(Value.TRUE) ? copyTo(picked) : 0;
        };
    }

    private int pickOnes(long[] truths, int[] picked) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = positions[i];
            picked[found] = row;
            found += (int) truths[row];
        }
        return found;
    }

    private int pickOnes(long[] truths, int[] ids, int[] picked) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = positions[i];
            picked[found] = row;
            found += (int) truths[ids[row]];
        }
        return found;
    }

    void set(boolean[] flags, boolean value) {
        for (int i = 0; i < count; i++) {
            flags[positions[i]] = value;
        }
    }
}
