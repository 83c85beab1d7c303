package io.nyala.columns;

import org.jspecify.annotations.Nullable;

/** Values of {@link Layout#LONG}. */
public record LongVector(long[] values, boolean @Nullable [] nulls, int size) implements FlatVector {
    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public LongVector withNulls(boolean @Nullable [] otherNulls) {
        return new LongVector(values, otherNulls, size);
    }

    @Override
    public long retainedBytes() {
        return 8L * values.length + (nulls == null ? 0 : nulls.length);
    }

    @Override
    public Value valueAt(int row) {
        return isNull(row) ? Value.NULL : new Value.OfLong(values[row]);
    }
}
