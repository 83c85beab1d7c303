package io.nyala.columns;

import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;

final class WideBuilder extends VectorBuilder {
    private long[] highs = new long[0];
    private long[] lows = new long[0];

    WideBuilder(MemoryAccount memory) {
        super(memory);
    }

    @Override
    public WideVector build() {
        return new WideVector(highs, lows, nulls(), size);
    }

    @Override
    int bytesPerRow() {
        return 2 * Long.BYTES;
    }

    @Override
    void resize(int rows) {
        highs = Arrays.copyOf(highs, rows);
        lows = Arrays.copyOf(lows, rows);
    }

    @Override
    void put(Value value) {
        highs[size] = ((Value.OfWide) value).high();
        lows[size] = ((Value.OfWide) value).low();
    }

    @Override
    void putRange(FlatVector source, int from, int count) {
        System.arraycopy(((WideVector) source).highs(), from, highs, size, count);
        System.arraycopy(((WideVector) source).lows(), from, lows, size, count);
    }

    @Override
    void putRows(FlatVector source, int[] rows, int from, int count) {
        Gather.longs(((WideVector) source).highs(), rows, from, count, highs, size);
        Gather.longs(((WideVector) source).lows(), rows, from, count, lows, size);
    }
}
