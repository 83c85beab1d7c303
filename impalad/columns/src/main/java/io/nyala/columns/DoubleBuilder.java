package io.nyala.columns;

import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;

final class DoubleBuilder extends VectorBuilder {
    private double[] values = new double[0];

    DoubleBuilder(MemoryAccount memory) {
        super(memory);
    }

    @Override
    public DoubleVector build() {
        return new DoubleVector(values, nulls(), size);
    }

    @Override
    int bytesPerRow() {
        return Double.BYTES;
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void put(Value value) {
        values[size] = ((Value.OfDouble) value).value();
    }

    @Override
    void putRange(FlatVector source, int from, int count) {
        System.arraycopy(((DoubleVector) source).values(), from, values, size, count);
    }

    @Override
    void putRows(FlatVector source, int[] rows, int from, int count) {
        Gather.doubles(((DoubleVector) source).values(), rows, from, count, values, size);
    }
}
