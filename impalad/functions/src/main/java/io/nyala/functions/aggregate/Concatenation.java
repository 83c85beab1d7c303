package io.nyala.functions.aggregate;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.nio.ByteBuffer;

/**
 * {@code group_concat}. Every value is kept after its separator, since the first of one partial result need not be the
 * first of all. The bytes begin with the length of the first separator.
 */
final class Concatenation implements Summary {
    private static final byte[] DEFAULT_SEPARATOR = {',', ' '};
    private static final int MAX_BYTES = 1 << 30;

    private final MemoryAccount memory;
    private byte[] data = new byte[0];
    private int length;

    Concatenation(MemoryAccount memory) {
        this.memory = memory;
    }

    @Override
    public void add(FlatVector[] arguments, int row) {
        if (arguments.length == 1 || arguments[1].isNull(row)) {
            begin(DEFAULT_SEPARATOR.length);
            append(DEFAULT_SEPARATOR, 0, DEFAULT_SEPARATOR.length);
        } else {
            BytesVector separators = (BytesVector) arguments[1];
            begin(separators.lengths()[row]);
            append(separators.data(), separators.starts()[row], separators.lengths()[row]);
        }
        BytesVector values = (BytesVector) arguments[0];
        append(values.data(), values.starts()[row], values.lengths()[row]);
    }

    @Override
    public void merge(ByteBuffer state) {
        begin(state.getInt());
        append(state.array(), state.arrayOffset() + state.position(), state.remaining());
    }

    private void begin(int separatorLength) {
        if (length == 0) {
            data = memory.grow(data, Integer.BYTES);
            ByteBuffer.wrap(data).putInt(separatorLength);
            length = Integer.BYTES;
        }
    }

    private void append(byte[] source, int start, int count) {
        if (count > MAX_BYTES - length) {
            throw new NyalaException(ErrorCode.MEMORY_LIMIT_EXCEEDED, "the result of group_concat() exceeds 1 GB");
        }
        data = memory.grow(data, length + count);
        System.arraycopy(source, start, data, length, count);
        length += count;
    }

    @Override
    public ByteBuffer state() {
        return ByteBuffer.wrap(data).position(length);
    }

    @Override
    public Value result() {
        int start = Integer.BYTES + ByteBuffer.wrap(data).getInt();
        return Value.ofBytes(data, start, length - start);
    }
}
