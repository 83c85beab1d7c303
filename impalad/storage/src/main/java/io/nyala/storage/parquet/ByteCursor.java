package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.CorruptDataException;

/** A position in a part of a page, which never passes that part's end. */
final class ByteCursor {
    static final String TOO_SHORT = "a page ends before its values do";

    private final byte[] array;
    private final int end;
    private int position;

    ByteCursor(Bytes bytes) {
        array = bytes.array();
        position = bytes.offset();
        end = bytes.end();
    }

    byte[] array() {
        return array;
    }

    int remaining() {
        return end - position;
    }

    Bytes rest() {
        return new Bytes(array, position, remaining());
    }

    /** Moves past {@code length} bytes, and returns where they start in the array. */
    int take(long length) {
        check(length >= 0 && length <= end - position, TOO_SHORT);
        int start = position;
        position += (int) length;
        return start;
    }

    /** Seven bits from each byte, lowest first, for as long as the bytes' top bit is set. */
    long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = array[take(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new CorruptDataException("a number has over 64 bits");
    }

    long zigzagVarint() {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }
}
