package io.nyala.columns;

import org.jspecify.annotations.Nullable;

/** Slices of one array. They may overlap or leave gaps, so that selecting rows or substrings copies no bytes. */
public record BytesVector(byte[] data, int[] starts, int[] lengths, boolean @Nullable [] nulls, int size)
        implements FlatVector {
    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public BytesVector withNulls(boolean @Nullable [] otherNulls) {
        return new BytesVector(data, starts, lengths, otherNulls, size);
    }

    @Override
    public long retainedBytes() {
        return data.length + 4L * starts.length + 4L * lengths.length + (nulls == null ? 0 : nulls.length);
    }

    @Override
    public Value valueAt(int row) {
        return isNull(row) ? Value.NULL : Value.ofBytes(data, starts[row], lengths[row]);
    }
}
