package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.columns.BytesVector;
import io.nyala.storage.encoding.LittleEndian;
import io.nyala.storage.io.Bytes;

/** PLAIN byte strings, each after its length in four bytes. They stay in the page. */
final class PlainBytesDecoder implements ValueDecoder {
    private final byte[] data;
    private final int end;
    private final Scratch scratch;
    private int position;

    PlainBytesDecoder(Bytes page, Scratch scratch) {
        this.scratch = scratch;
        data = page.array();
        position = page.offset();
        end = page.end();
    }

    @Override
    public BytesVector read(int count) {
        int[] starts = scratch.starts();
        int[] lengths = scratch.lengths();
        int next = position;
        for (int i = 0; i < count; i++) {
            int length = LittleEndian.intAt(data, next);
            next += Integer.BYTES;
            check(length >= 0 && length <= end - next, ByteCursor.TOO_SHORT);
            starts[i] = next;
            lengths[i] = length;
            next += length;
        }
        position = next;
        return new BytesVector(data, starts, lengths, null, count);
    }
}
