package io.nyala.functions.aggregate;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * {@code sampled_ndv}. The lowest hashes tell how many distinct values the sample has, and how many of them it has only
 * once. From those, Haas and Stokes's first-order jackknife estimates the distinct values of the whole.
 */
final class DistinctSample implements Summary {
    private static final int CAPACITY = 4096;
    /** The lowest bit of a hash says that its value came more than once. */
    private static final long REPEATED = 1;

    private final RowHasher hasher;
    private final MemoryAccount memory;
    private double fraction;
    private long rows;
    private long[] hashes = new long[0];
    private int size;
    private long highest = Long.MAX_VALUE;

    DistinctSample(SqlType type, MemoryAccount memory) {
        this.hasher = new RowHasher(type);
        this.memory = memory;
    }

    @Override
    public void add(FlatVector[] arguments, int row) {
        fraction = ((DoubleVector) arguments[1]).values()[row];
        rows++;
        keep((hasher.load(arguments[0], row).murmur() >>> 1) & ~REPEATED);
    }

    private void keep(long hash) {
        if (hash <= highest) {
            hashes = memory.grow(hashes, size + 1);
            hashes[size++] = hash;
            if (size == 2 * CAPACITY) {
                trim();
            }
        }
    }

    private void trim() {
        Arrays.sort(hashes, 0, size);
        int distinct = 0;
        for (int i = 0; i < size; i++) {
            if (distinct > 0 && (hashes[i] | REPEATED) == (hashes[distinct - 1] | REPEATED)) {
                hashes[distinct - 1] |= REPEATED;
            } else {
                hashes[distinct++] = hashes[i];
            }
        }
        size = Math.min(distinct, CAPACITY);
        highest = size == CAPACITY ? hashes[size - 1] | REPEATED : Long.MAX_VALUE;
    }

    @Override
    public void merge(ByteBuffer state) {
        fraction = state.getDouble();
        rows += state.getLong();
        while (state.hasRemaining()) {
            keep(state.getLong());
        }
    }

    @Override
    public ByteBuffer state() {
        trim();
        ByteBuffer state = ByteBuffer.allocate((2 + size) * Long.BYTES);
        state.putDouble(fraction).putLong(rows);
        Arrays.stream(hashes, 0, size).forEach(state::putLong);
        return state;
    }

    @Override
    public Value result() {
        trim();
        double onceShare = (double) Arrays.stream(hashes, 0, size)
                        .filter(hash -> (hash & REPEATED) == 0)
                        .count()
                / size;
        // If the kept values are unique the others count as such too: the estimate is very sensitive to their number.
        double distinct = onceShare == 1 ? (double) rows : Math.min((double) rows, size * (0x1p63 / (double) highest));
        return new Value.OfLong(Math.round(distinct / (1 - (1 - fraction) * onceShare * distinct / (double) rows)));
    }
}
