package io.nyala.storage.orc;

import io.nyala.columns.Batch;
import io.nyala.columns.Gather;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A run-length encoded stream of numbers. Runs are always decoded whole, into an array with room to spare: what
 * overshoots one call is the start of the next. So no decoder has to stop in the middle of a run.
 */
abstract sealed class RunDecoder permits ByteRunDecoder, IntegerV1Decoder, IntegerV2Decoder {
    static final int MAX_RUN_LENGTH = 512;

    /** A whole run, and the values that unrolled loops write past its end. */
    private static final int SPARE = MAX_RUN_LENGTH + 16;

    private static final int[] NO_ROWS = {};

    final ChunkedStream input;
    private long[] values = new long[0];
    private long[] picked = new long[0];
    private int surplusStart;
    private int surplus;

    RunDecoder(ChunkedStream input) {
        this.input = input;
    }

    /**
     * Decodes runs into {@code out}, from {@code at} until they reach {@code count}, and returns where they end. Below
     * {@code count}, only the first {@code size} of {@code rows} need be right, if there are any.
     */
    abstract int decodeRuns(long[] out, int at, int count, int @Nullable [] rows, int size);

    /** The next values, in an array that the caller must not write. */
    final long[] next(int count) {
        return decode(count, null, count);
    }

    /** The next values, or only those at the first {@code size} of {@code rows}, which never descend. */
    final long[] next(int count, int @Nullable [] rows, int size) {
        long[] all = decode(count, rows, size);
        if (rows == null) {
            return all;
        }
        if (picked.length < size) {
            picked = new long[Math.max(size, count)];
        }
        Gather.longs(all, rows, 0, size, picked, 0);
        return picked;
    }

    final void skip(long count) {
        for (long left = count; left > 0; left -= Batch.DEFAULT_SIZE) {
            decode((int) Math.min(left, Batch.DEFAULT_SIZE), NO_ROWS, 0);
        }
    }

    final void seek(Positions positions) {
        input.seek(positions);
        surplus = 0;
        skip(positions.next());
    }

    private long[] decode(int count, int @Nullable [] rows, int size) {
        if (values.length < count + SPARE) {
            values = Arrays.copyOf(values, count + SPARE);
        }
        System.arraycopy(values, surplusStart, values, 0, surplus);
        surplus = decodeRuns(values, surplus, count, rows, size) - count;
        surplusStart = count;
        return values;
    }
}
