package io.nyala.storage.parquet;

import io.nyala.columns.memory.MemoryAccount;
import org.jspecify.annotations.Nullable;

/** The arrays that one column's values are decoded into. Each is made when first asked for, and then reused. */
final class Scratch {
    private final int capacity;
    private final MemoryAccount memory;
    private long[] longs = {};
    private long[] highs = {};
    private double[] doubles = {};
    private int[] starts = {};
    private int[] lengths = {};
    private int[] ids = {};
    private boolean[] nulls = {};

    Scratch(int capacity, MemoryAccount memory) {
        this.capacity = capacity;
        this.memory = memory;
    }

    int capacity() {
        return capacity;
    }

    long[] longs() {
        longs = memory.grow(longs, capacity);
        return longs;
    }

    long[] highs() {
        highs = memory.grow(highs, capacity);
        return highs;
    }

    double[] doubles() {
        doubles = memory.grow(doubles, capacity);
        return doubles;
    }

    int[] starts() {
        starts = memory.grow(starts, capacity);
        return starts;
    }

    int[] lengths() {
        lengths = memory.grow(lengths, capacity);
        return lengths;
    }

    int[] ids() {
        ids = memory.grow(ids, capacity);
        return ids;
    }

    boolean[] nulls() {
        nulls = memory.grow(nulls, capacity);
        return nulls;
    }

    /** A mask of the values that lie outside the bounds, which are set to {@code min}; null if there are none. */
    boolean @Nullable [] nullOutside(long[] values, int count, long min, long max) {
        long negativeIfAny = 0;
        for (int i = 0; i < count; i++) {
            negativeIfAny |= (values[i] - min) | (max - values[i]);
        }
        if (negativeIfAny >= 0) {
            return null;
        }
        boolean[] outside = nulls();
        for (int i = 0; i < count; i++) {
            outside[i] = values[i] < min || values[i] > max;
            values[i] = outside[i] ? min : values[i];
        }
        return outside;
    }
}
