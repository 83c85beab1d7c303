package io.nyala.exec.keys;

import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;
import java.util.Optional;

/** A way to pack keys of several longs, whose ranges are known beforehand, into one. */
record KeyPacking(long[] mins, int[] widths) {
    /** What a key with a NULL, or outside the ranges, is packed to. No other is negative. */
    private static final long OUT_OF_RANGE = -1;

    /** A packing for just these keys, if they are several longs without NULLs that fit 63 bits together. */
    static Optional<KeyPacking> tryFor(FlatVector[] keys) {
        if (keys.length < 2) {
            return Optional.empty();
        }
        long[] mins = new long[keys.length];
        int[] widths = new int[keys.length];
        for (int i = 0; i < keys.length; i++) {
            if (!(keys[i] instanceof LongVector column) || column.mayHaveNulls() || column.size() == 0) {
                return Optional.empty();
            }
            LongBounds bounds = LongBounds.of(column.values(), column.size());
            mins[i] = bounds.min();
            widths[i] = Long.SIZE - Long.numberOfLeadingZeros(bounds.max() - bounds.min());
        }
        return Arrays.stream(widths).sum() < Long.SIZE ? Optional.of(new KeyPacking(mins, widths)) : Optional.empty();
    }

    /** The result is in {@code packed}. */
    LongVector pack(FlatVector[] keys, int count, long[] packed) {
        Arrays.fill(packed, 0, count, 0);
        // The first key takes the highest bits, so that sorted keys stay sorted.
        for (int column = keys.length - 1, shift = 0; column >= 0; shift += widths[column--]) {
            addColumn(((LongVector) keys[column]).values(), count, mins[column], widths[column], shift, packed);
            boolean[] nulls = keys[column].nulls();
            for (int row = 0; nulls != null && row < count; row++) {
                packed[row] |= nulls[row] ? OUT_OF_RANGE : 0;
            }
        }
        return new LongVector(packed, null, count);
    }

    private static void addColumn(long[] values, int count, long min, int width, int shift, long[] packed) {
        for (int row = 0; row < count; row++) {
            long offset = values[row] - min;
            long excess = offset >>> width;
            packed[row] |= offset << shift | (excess | -excess) >> 63;
        }
    }

    /** An index of the unpacked keys, from one of the packed ones. */
    KeyIndex over(KeyIndex packedKeys) {
        return new KeyIndex() {
            @Override
            public int size() {
                return packedKeys.size();
            }

            @Override
            public Finder newFinder() {
                return new PackingFinder(KeyPacking.this, packedKeys.newFinder());
            }
        };
    }

    private static final class PackingFinder implements KeyIndex.Finder {
        private final KeyPacking packing;
        private final KeyIndex.Finder packedKeys;
        private long[] packed = new long[0];

        PackingFinder(KeyPacking packing, KeyIndex.Finder packedKeys) {
            this.packing = packing;
            this.packedKeys = packedKeys;
        }

        @Override
        public void find(FlatVector[] keys, int count, int[] ids) {
            packed = MemoryAccount.UNCOUNTED.grow(packed, count);
            packedKeys.find(new FlatVector[] {packing.pack(keys, count, packed)}, count, ids);
        }
    }
}
