package io.nyala.storage.parquet;

import io.nyala.columns.BytesVector;
import io.nyala.storage.io.Bytes;
import java.util.Arrays;

/** PLAIN byte strings of one length, end to end. They stay in the page. */
final class PlainFixedDecoder implements ValueDecoder {
    private final ByteCursor input;
    private final int width;
    private final Scratch scratch;

    PlainFixedDecoder(Bytes data, int width, Scratch scratch) {
        this.input = new ByteCursor(data);
        this.width = width;
        this.scratch = scratch;
    }

    @Override
    public BytesVector read(int count) {
        int start = input.take((long) count * width);
        int[] starts = scratch.starts();
        for (int i = 0; i < count; i++) {
            starts[i] = start + i * width;
        }
        return slices(count);
    }

    @Override
    public BytesVector read(int count, int[] positions, int selected) {
        int start = input.take((long) count * width);
        int[] starts = scratch.starts();
        for (int i = 0; i < selected; i++) {
            starts[i] = start + positions[i] * width;
        }
        return slices(selected);
    }

    private BytesVector slices(int count) {
        Arrays.fill(scratch.lengths(), 0, count, width);
        return new BytesVector(input.array(), scratch.starts(), scratch.lengths(), null, count);
    }

    @Override
    public void skip(int count) {
        input.take((long) count * width);
    }
}
