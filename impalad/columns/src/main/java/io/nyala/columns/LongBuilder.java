package io.nyala.columns;

import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;

final class LongBuilder extends VectorBuilder {
    private long[] values = new long[0];

    LongBuilder(MemoryAccount memory) {
        super(memory);
    }

    @Override
    public LongVector build() {
        return new LongVector(values, nulls(), size);
    }

    @Override
    int bytesPerRow() {
        return Long.BYTES;
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void put(Value value) {
        values[size] = ((Value.OfLong) value).value();
    }

    @Override
    void putRange(FlatVector source, int from, int count) {
        System.arraycopy(((LongVector) source).values(), from, values, size, count);
    }

    @Override
    void putRows(FlatVector source, int[] rows, int from, int count) {
        Gather.longs(((LongVector) source).values(), rows, from, count, values, size);
    }
}
