package io.nyala.exec.expression;

import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import java.util.Arrays;

/** IS NULL. */
final class NullTest implements Operation {
    private final Scratch scratch = new Scratch();

    @Override
    public FlatVector apply(Vector[] arguments, Rows rows, int size) {
        long[] truths = scratch.longs(size);
        Arrays.fill(truths, 0, size, 0);
        int[] nullRows = scratch.positions(size);
        int count = rows.pickNulls(arguments[0], true, nullRows);
        for (int i = 0; i < count; i++) {
            truths[nullRows[i]] = 1;
        }
        return new LongVector(truths, null, size);
    }

    @Override
    public int select(Vector[] arguments, Rows rows, int size, int[] selected) {
        return rows.pickNulls(arguments[0], true, selected);
    }
}
