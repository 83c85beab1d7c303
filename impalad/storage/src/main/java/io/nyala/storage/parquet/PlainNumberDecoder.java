package io.nyala.storage.parquet;

import io.nyala.columns.LongVector;
import io.nyala.storage.encoding.LittleEndian;
import io.nyala.storage.io.Bytes;

/** PLAIN numbers of four or eight bytes, lowest byte first. */
final class PlainNumberDecoder implements ValueDecoder {
    private final ByteCursor input;
    private final int width;
    private final Scratch scratch;

    PlainNumberDecoder(Bytes data, int width, Scratch scratch) {
        this.input = new ByteCursor(data);
        this.width = width;
        this.scratch = scratch;
    }

    @Override
    public LongVector read(int count) {
        int start = input.take((long) count * width);
        long[] values = scratch.longs();
        if (width == Long.BYTES) {
            LittleEndian.copyLongs(input.array(), start, values, count);
        } else {
            LittleEndian.widenInts(input.array(), start, values, count);
        }
        return new LongVector(values, null, count);
    }

    @Override
    public LongVector read(int count, int[] positions, int selected) {
        int start = input.take((long) count * width);
        byte[] data = input.array();
        long[] values = scratch.longs();
        if (width == Long.BYTES) {
            for (int i = 0; i < selected; i++) {
                values[i] = LittleEndian.longAt(data, start + positions[i] * Long.BYTES);
            }
        } else {
            for (int i = 0; i < selected; i++) {
                values[i] = LittleEndian.intAt(data, start + positions[i] * Integer.BYTES);
            }
        }
        return new LongVector(values, null, selected);
    }

    @Override
    public void skip(int count) {
        input.take((long) count * width);
    }
}
