package io.nyala.exec.keys;

import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** Packs keys of several longs, whose ranges are known beforehand, into one. */
public final class PackedKeyTable implements KeyTable {
    private static final long OUT_OF_RANGE = -1;

    private final long[] mins;
    private final int[] widths;
    private final LongKeyTable packedKeys;
    private final Packer writer = new Packer();

    private PackedKeyTable(long[] mins, int[] widths, MemoryAccount memory) {
        this.mins = mins;
        this.widths = widths;
        packedKeys = new LongKeyTable(memory);
    }

    /** A table for just these keys, if they are several longs without NULLs that fit 63 bits together. */
    public static Optional<KeyTable> tryFor(FlatVector[] keys, MemoryAccount memory) {
        long[] mins = new long[keys.length];
        int[] widths = new int[keys.length];
        for (int i = 0; i < keys.length; i++) {
            if (!(keys[i] instanceof LongVector column) || column.mayHaveNulls() || column.size() == 0) {
                return Optional.empty();
            }
            LongSummaryStatistics range =
                    Arrays.stream(column.values(), 0, column.size()).summaryStatistics();
            mins[i] = range.getMin();
            widths[i] = Long.SIZE - Long.numberOfLeadingZeros(range.getMax() - range.getMin());
        }
        boolean fits = keys.length > 1 && Arrays.stream(widths).sum() < Long.SIZE;
        return fits ? Optional.of(new PackedKeyTable(mins, widths, memory)) : Optional.empty();
    }

    @Override
    public int size() {
        return packedKeys.size();
    }

    @Override
    public void put(FlatVector[] keys, int count, int[] ids) {
        packedKeys.put(writer.pack(keys, count), count, ids);
    }

    @Override
    public FlatVector[] keys() {
        long[] packed = ((LongVector) packedKeys.keys()[0]).values();
        FlatVector[] keys = new FlatVector[mins.length];
        for (int column = 0, shift = 0; column < keys.length; shift += widths[column++]) {
            long[] values = new long[size()];
            for (int id = 0; id < values.length; id++) {
                values[id] = mins[column] + ((packed[id] >>> shift) & ~(-1L << widths[column]));
            }
            keys[column] = new LongVector(values, null, values.length);
        }
        return keys;
    }

    @Override
    public Finder newFinder() {
        Packer packer = new Packer();
        return (keys, count, ids) -> packedKeys.find(packer.pack(keys, count), count, ids);
    }

    private final class Packer {
        private long[] packed = new long[0];

        FlatVector[] pack(FlatVector[] keys, int count) {
            packed = packed.length >= count ? packed : new long[count];
            Arrays.fill(packed, 0, count, 0);
            for (int column = 0, shift = 0; column < keys.length; shift += widths[column++]) {
                addColumn(((LongVector) keys[column]).values(), count, mins[column], widths[column], shift);
                boolean[] nulls = keys[column].nulls();
                for (int row = 0; nulls != null && row < count; row++) {
                    packed[row] |= nulls[row] ? OUT_OF_RANGE : 0;
                }
            }
            return new FlatVector[] {new LongVector(packed, null, count)};
        }

        private void addColumn(long[] values, int count, long min, int width, int shift) {
            for (int row = 0; row < count; row++) {
                long offset = values[row] - min;
                long excess = offset >>> width;
                packed[row] |= offset << shift | (excess | -excess) >> 63;
            }
        }
    }
}
