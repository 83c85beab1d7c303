package io.nyala.columns;

import com.google.protobuf.ByteString;
import io.nyala.columns.memory.MemoryAccount;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

final class BytesBuilder extends VectorBuilder {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SHORT_LENGTH = 2 * Long.BYTES;

    private byte[] data = new byte[0];
    private int used;
    private int[] starts = new int[0];
    private int[] lengths = new int[0];

    BytesBuilder(MemoryAccount memory) {
        super(memory);
    }

    @Override
    public BytesVector build() {
        return new BytesVector(data, starts, lengths, nulls(), size);
    }

    @Override
    public void clear() {
        super.clear();
        used = 0;
    }

    @Override
    public void reserveText(long bytes) {
        data = memory.grow(data, used + bytes);
    }

    @Override
    int bytesPerRow() {
        return 2 * Integer.BYTES;
    }

    @Override
    void resize(int rows) {
        starts = Arrays.copyOf(starts, rows);
        lengths = Arrays.copyOf(lengths, rows);
    }

    @Override
    void put(Value value) {
        ByteString bytes = ((Value.OfBytes) value).bytes();
        data = memory.grow(data, (long) used + bytes.size());
        bytes.copyTo(data, used);
        starts[size] = used;
        lengths[size] = bytes.size();
        used += bytes.size();
    }

    @Override
    void putNull() {
        starts[size] = 0;
        lengths[size] = 0;
    }

    @Override
    void putRange(FlatVector source, int from, int count) {
        BytesVector slices = (BytesVector) source;
        System.arraycopy(slices.starts(), from, starts, size, count);
        System.arraycopy(slices.lengths(), from, lengths, size, count);
        copySlices(slices.data(), count);
    }

    @Override
    void putRows(FlatVector source, int[] rows, int from, int count) {
        BytesVector slices = (BytesVector) source;
        Gather.ints(slices.starts(), rows, from, count, starts, size);
        Gather.ints(slices.lengths(), rows, from, count, lengths, size);
        copySlices(slices.data(), count);
    }

    /** Copies the bytes of the new rows, whose starts still point into {@code source}. */
    private void copySlices(byte[] source, int count) {
        int end = size + count;
        long total = used;
        for (int row = size; row < end; row++) {
            total += lengths[row];
        }
        data = memory.grow(data, total);
        int at = used;
        for (int row = size; row < end; row++) {
            copy(source, starts[row], data, at, lengths[row]);
            starts[row] = at;
            at += lengths[row];
        }
        used = at;
    }

    /** Two words cost a fraction of a call. What they write too much lies after the last string. */
    private static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= SHORT_LENGTH && from <= source.length - SHORT_LENGTH && at <= target.length - SHORT_LENGTH) {
            WORDS.set(target, at, (long) WORDS.get(source, from));
            WORDS.set(target, at + Long.BYTES, (long) WORDS.get(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }
}
