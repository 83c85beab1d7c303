package io.nyala.exec.expression;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.WideVector;
import java.util.Arrays;

/** The arrays that one node reuses from batch to batch. Each is made when it is first needed. */
final class Scratch {
    private static final byte[] NO_BYTES = new byte[0];

    private long[] longs = new long[0];
    private long[] highs = new long[0];
    private double[] doubles = new double[0];
    private int[] starts = new int[0];
    private int[] lengths = new int[0];
    private int[] positions = new int[0];
    private boolean[] flags = new boolean[0];

    /** A vector to be filled. One of bytes has no data yet. */
    FlatVector vector(Layout layout, int size) {
        return switch (layout) {
            case LONG -> new LongVector(longs(size), null, size);
            case DOUBLE -> {
                doubles = doubles.length >= size ? doubles : new double[roomFor(size)];
                yield new DoubleVector(doubles, null, size);
            }
            case WIDE -> {
                highs = highs.length >= size ? highs : new long[roomFor(size)];
                yield new WideVector(highs, longs(size), null, size);
            }
            case BYTES -> {
                starts = starts.length >= size ? starts : new int[roomFor(size)];
                lengths = lengths.length >= size ? lengths : new int[roomFor(size)];
                yield new BytesVector(NO_BYTES, starts, lengths, null, size);
            }
            case LIST, STRUCT -> throw Layout.notScalar();
        };
    }

    long[] longs(int size) {
        longs = longs.length >= size ? longs : new long[roomFor(size)];
        return longs;
    }

    int[] positions(int size) {
        positions = positions.length >= size ? positions : new int[roomFor(size)];
        return positions;
    }

    /** The array of {@link #positions}, cleared. */
    int[] zeros(int size) {
        Arrays.fill(positions(size), 0, size, 0);
        return positions;
    }

    /** Flags that all start as {@code value}. */
    boolean[] flags(int size, boolean value) {
        flags = flags.length >= size ? flags : new boolean[roomFor(size)];
        Arrays.fill(flags, 0, size, value);
        return flags;
    }

    /** Batches vary in size, and the largest may come last. */
    private static int roomFor(int size) {
        return size + (size >> 3);
    }
}
