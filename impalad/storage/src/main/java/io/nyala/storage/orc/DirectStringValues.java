package io.nyala.storage.orc;

import io.nyala.columns.Batch;
import io.nyala.columns.BytesVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.storage.io.CorruptDataException;
import org.jspecify.annotations.Nullable;

/** Strings that lie end to end, with their lengths in a second stream. Vectors point into the stream's own buffer. */
final class DirectStringValues implements ValueDecoder {
    private final ChunkedStream data;
    private final RunDecoder lengthStream;
    private final int[] starts = new int[Batch.DEFAULT_SIZE];
    private final int[] lengths = new int[Batch.DEFAULT_SIZE];
    private final VectorSelector selector = new VectorSelector();

    DirectStringValues(ChunkedStream data, RunDecoder lengthStream) {
        this.data = data;
        this.lengthStream = lengthStream;
    }

    /** The sum of the lengths, none of which is then negative or beyond an int. */
    static long checkedTotal(long[] lengths, int count) {
        long total = 0;
        long allBits = 0;
        for (int i = 0; i < count; i++) {
            total += lengths[i];
            allBits |= lengths[i];
        }
        CorruptDataException.check(allBits >>> 31 == 0, "a string or list has an impossible length");
        return total;
    }

    @Override
    public Vector next(int count, int @Nullable [] picks, int size, boolean @Nullable [] nulls) {
        long[] decoded = lengthStream.next(count);
        int start = data.take(checkedTotal(decoded, count));
        for (int i = 0; i < count; i++) {
            int length = (int) decoded[i];
            starts[i] = start;
            lengths[i] = length;
            start += length;
        }
        BytesVector all = new BytesVector(data.buffer(), starts, lengths, null, count);
        return (picks == null ? all : selector.selectFlat(all, picks, size)).withNulls(nulls);
    }

    @Override
    public void skip(long count) {
        for (long left = count; left > 0; left -= Batch.DEFAULT_SIZE) {
            int step = (int) Math.min(left, Batch.DEFAULT_SIZE);
            data.skip(checkedTotal(lengthStream.next(step), step));
        }
    }

    @Override
    public void seek(Positions positions) {
        data.seek(positions);
        lengthStream.seek(positions);
    }
}
