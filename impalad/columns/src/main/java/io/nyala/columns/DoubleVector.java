package io.nyala.columns;

import org.jspecify.annotations.Nullable;

/** Values of {@link Layout#DOUBLE}. */
public record DoubleVector(double[] values, boolean @Nullable [] nulls, int size) implements FlatVector {
    @Override
    public Layout layout() {
        return Layout.DOUBLE;
    }

    @Override
    public DoubleVector withNulls(boolean @Nullable [] otherNulls) {
        return new DoubleVector(values, otherNulls, size);
    }

    @Override
    public long retainedBytes() {
        return 8L * values.length + (nulls == null ? 0 : nulls.length);
    }

    @Override
    public Value valueAt(int row) {
        return isNull(row) ? Value.NULL : new Value.OfDouble(values[row]);
    }
}
