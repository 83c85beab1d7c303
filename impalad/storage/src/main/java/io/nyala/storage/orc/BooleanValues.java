package io.nyala.storage.orc;

import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import org.jspecify.annotations.Nullable;

final class BooleanValues implements ValueDecoder {
    private final BitDecoder bits;
    private final boolean[] isFalse = new boolean[Batch.DEFAULT_SIZE];
    private final long[] values = new long[Batch.DEFAULT_SIZE];

    BooleanValues(ChunkedStream data) {
        bits = new BitDecoder(data);
    }

    @Override
    public Vector next(int count, int @Nullable [] picks, int size, boolean @Nullable [] nulls) {
        bits.nextInverted(isFalse, count);
        for (int i = 0; i < size; i++) {
            values[i] = isFalse[picks == null ? i : picks[i]] ? 0 : 1;
        }
        return new LongVector(values, nulls, size);
    }

    @Override
    public void skip(long count) {
        bits.skip(count);
    }

    @Override
    public void seek(Positions positions) {
        bits.seek(positions);
    }
}
