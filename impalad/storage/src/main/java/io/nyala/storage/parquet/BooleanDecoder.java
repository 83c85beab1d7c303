package io.nyala.storage.parquet;

import io.nyala.columns.LongVector;

/** Booleans, as bare bits or in runs. */
record BooleanDecoder(RleDecoder bits, Scratch scratch) implements ValueDecoder {
    @Override
    public LongVector read(int count) {
        int[] unpacked = scratch.ids();
        long[] values = scratch.longs();
        bits.read(unpacked, count);
        for (int i = 0; i < count; i++) {
            values[i] = unpacked[i];
        }
        return new LongVector(values, null, count);
    }

    @Override
    public void skip(int count) {
        bits.skip(count);
    }
}
