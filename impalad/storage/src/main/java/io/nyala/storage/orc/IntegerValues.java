package io.nyala.storage.orc;

import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import org.jspecify.annotations.Nullable;

/** Integers of all sizes, and the decimals that ORC 2.0 stores as such. */
record IntegerValues(RunDecoder numbers) implements ValueDecoder {
    @Override
    public Vector next(int count, int @Nullable [] picks, int size, boolean @Nullable [] nulls) {
        return new LongVector(numbers.next(count, picks, size), nulls, size);
    }

    @Override
    public void skip(long count) {
        numbers.skip(count);
    }

    @Override
    public void seek(Positions positions) {
        numbers.seek(positions);
    }
}
