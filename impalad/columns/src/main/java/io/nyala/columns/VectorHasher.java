package io.nyala.columns;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Hashes rows a column at a time. Values that group together hash alike, whatever their vector's form and in every
 * process, and all 64 bits are well mixed.
 */
public final class VectorHasher {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final long NULL_HASH = 0x5851F42D4C957F2DL;

    private long[] hashes = new long[0];
    private long[] columnHashes = new long[0];

    /** The hash of each row of {@code keys}, valid until the next call. */
    public long[] hash(int count, FlatVector... keys) {
        if (hashes.length < count) {
            hashes = new long[count];
        }
        hashColumn(keys[0], count, hashes);
        for (int key = 1; key < keys.length; key++) {
            if (columnHashes.length < count) {
                columnHashes = new long[count];
            }
            hashColumn(keys[key], count, columnHashes);
            combine(hashes, columnHashes, count);
        }
        return hashes;
    }

    public static long hash(long value) {
        long mixed = (value ^ (value >>> 32)) * MULTIPLIER;
        mixed = (mixed ^ (mixed >>> 32)) * MULTIPLIER;
        return mixed ^ (mixed >>> 32);
    }

    /** Makes other hashes of the same keys, for each round but 0. */
    public static void rehash(long[] hashes, int count, int round) {
        for (int i = 0; round > 0 && i < count; i++) {
            hashes[i] = hash(hashes[i] + round * MULTIPLIER);
        }
    }

    /** The same bits for both zeros, and for all NaNs. */
    public static long canonicalBits(double value) {
        return Double.doubleToLongBits(value + 0.0);
    }

    private static void combine(long[] hashes, long[] more, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = Long.rotateLeft(hashes[i], 23) * MULTIPLIER + more[i];
        }
    }

    private static void hashColumn(FlatVector column, int count, long[] hashes) {
        switch (column) {
            case LongVector longs -> hashLongs(longs.values(), count, hashes);
            case DoubleVector doubles -> hashDoubles(doubles.values(), count, hashes);
            case WideVector wide -> hashWide(wide.highs(), wide.lows(), count, hashes);
            case BytesVector slices -> hashSlices(slices.data(), slices.starts(), slices.lengths(), count, hashes);
            case NestedVector _ -> throw Layout.notScalar();
        }
        boolean[] nulls = column.nulls();
        if (nulls != null) {
            for (int i = 0; i < count; i++) {
                hashes[i] = nulls[i] ? NULL_HASH : hashes[i];
            }
        }
    }

    private static void hashLongs(long[] values, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = hash(values[i]);
        }
    }

    private static void hashDoubles(double[] values, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = hash(canonicalBits(values[i]));
        }
    }

    private static void hashWide(long[] highs, long[] lows, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = hash(hash(highs[i]) + lows[i]);
        }
    }

    /** Strings of up to two words take one path, since no branch could predict their lengths. */
    private static void hashSlices(byte[] data, int[] starts, int[] lengths, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            int at = starts[i];
            int left = lengths[i];
            long hash = left * MULTIPLIER;
            for (; left > 2 * Long.BYTES; at += 2 * Long.BYTES, left -= 2 * Long.BYTES) {
                hash = mix(mix(hash, (long) WORDS.get(data, at)), (long) WORDS.get(data, at + Long.BYTES));
            }
            int first = Math.min(left, Long.BYTES);
            hashes[i] = hash(mix(hash, partialWord(data, at, first)) ^ partialWord(data, at + first, left - first));
        }
    }

    private static long mix(long hash, long word) {
        long product = (hash ^ word) * MULTIPLIER;
        return product ^ (product >>> 29);
    }

    /** Up to eight bytes as a little-endian number. */
    public static long partialWord(byte[] data, int at, int length) {
        if (at + Long.BYTES <= data.length) {
            // In two steps, since a shift by 64 would shift nothing.

            return (long) WORDS.get(data, at) & ~(-1L << (4 * length) << (4 * length));
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (data[at + i] & 0xFFL) << (Byte.SIZE * i);
        }
        return word;
    }
}
