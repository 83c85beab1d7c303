package io.nyala.storage.parquet;

import io.nyala.columns.BytesVector;
import io.nyala.storage.io.Bytes;

/** DELTA_LENGTH_BYTE_ARRAY: all lengths as packed differences, then the byte strings. They stay in the page. */
final class DeltaLengthDecoder implements ValueDecoder {
    private final DeltaNumberDecoder lengthDecoder;
    private final ByteCursor input;
    private final Scratch scratch;

    DeltaLengthDecoder(Bytes data, Scratch scratch) {
        this.scratch = scratch;
        lengthDecoder = new DeltaNumberDecoder(data, true, scratch);
        input = new ByteCursor(DeltaNumberDecoder.after(data, scratch));
    }

    @Override
    public BytesVector read(int count) {
        long[] decoded = lengthDecoder.read(count).values();
        int[] starts = scratch.starts();
        int[] lengths = scratch.lengths();
        for (int i = 0; i < count; i++) {
            starts[i] = input.take(decoded[i]);
            lengths[i] = (int) decoded[i];
        }
        return new BytesVector(input.array(), starts, lengths, null, count);
    }
}
