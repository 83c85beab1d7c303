package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * {@code distinctpc} and {@code distinctpcsa}: Flajolet and Martin's bitmaps, with the correction of Scheuermann and
 * Mauve for small counts. A value sets a bit in every bitmap or, with stochastic averaging, in one.
 */
final class ProbabilisticCount implements Summary {
    private static final int BITMAPS = 64;
    private static final float PHI = 0.77351f;
    private static final double KAPPA = 1.75;

    private final RowHasher hasher;
    private final boolean averaging;
    private final int[] bitmaps;

    ProbabilisticCount(SqlType type, boolean averaging, MemoryAccount memory) {
        this.hasher = new RowHasher(type);
        this.averaging = averaging;
        this.bitmaps = memory.grow(new int[0], BITMAPS);
    }

    @Override
    public void add(FlatVector[] arguments, int row) {
        hasher.load(arguments[0], row);
        if (averaging) {
            int hash = hasher.crc(0);
            mark(Integer.remainderUnsigned(hash, BITMAPS), Integer.divideUnsigned(hash, BITMAPS));
        } else {
            for (int bitmap = 0; bitmap < BITMAPS; bitmap++) {
                mark(bitmap, hasher.crc(bitmap));
            }
        }
    }

    private void mark(int bitmap, int hash) {
        bitmaps[bitmap] |= Integer.lowestOneBit(hash | Integer.MIN_VALUE);
    }

    @Override
    public void merge(ByteBuffer state) {
        Arrays.setAll(bitmaps, bitmap -> bitmaps[bitmap] | state.getInt());
    }

    @Override
    public ByteBuffer state() {
        ByteBuffer state = ByteBuffer.allocate(BITMAPS * Integer.BYTES);
        Arrays.stream(bitmaps).forEach(state::putInt);
        return state;
    }

    @Override
    public Value result() {
        double run = Arrays.stream(bitmaps)
                .map(bitmap -> Integer.numberOfTrailingZeros(~bitmap))
                .average()
                .orElseThrow();
        double estimate = (Math.pow(2, run) - Math.pow(2, -KAPPA * run)) / PHI;
        return new Value.OfLong((long) (averaging ? estimate * BITMAPS : estimate));
    }
}
