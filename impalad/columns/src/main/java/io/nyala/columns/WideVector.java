package io.nyala.columns;

import org.jspecify.annotations.Nullable;

/** Values of {@link Layout#WIDE}. */
public record WideVector(long[] highs, long[] lows, boolean @Nullable [] nulls, int size) implements FlatVector {
    public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    @Override
    public Layout layout() {
        return Layout.WIDE;
    }

    @Override
    public WideVector withNulls(boolean @Nullable [] otherNulls) {
        return new WideVector(highs, lows, otherNulls, size);
    }

    @Override
    public long retainedBytes() {
        return 8L * highs.length + 8L * lows.length + (nulls == null ? 0 : nulls.length);
    }

    @Override
    public Value valueAt(int row) {
        return isNull(row) ? Value.NULL : new Value.OfWide(highs[row], lows[row]);
    }
}
