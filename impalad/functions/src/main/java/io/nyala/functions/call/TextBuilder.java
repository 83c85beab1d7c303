package io.nyala.functions.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Arrays;

/** A string result: what a function appends during its call is the value for that row. */
public final class TextBuilder {
    /** Impala's limit for one string. */
    private static final int MAX_BYTES = 1 << 30;

    private final MemoryAccount memory;
    private byte[] data = new byte[0];
    private int length;

    /** For one value at a time. */
    public TextBuilder() {
        this(MemoryAccount.UNCOUNTED);
    }

    public TextBuilder(MemoryAccount memory) {
        this.memory = memory;
    }

    public byte[] data() {
        return data;
    }

    /** The bytes of all rows so far. */
    public int length() {
        return length;
    }

    public void clear() {
        length = 0;
    }

    /** Adds {@code count} bytes for the caller to fill, and returns where they start in {@link #data}. */
    public int extend(long count) {
        if (count > data.length - length) {
            grow(count);
        }
        int start = length;
        length += (int) count;
        return start;
    }

    private void grow(long count) {
        if (count > MAX_BYTES) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "a string may have at most 1 GB");
        }
        if (count > MAX_BYTES - length) {
            throw new NyalaException(
                    ErrorCode.MEMORY_LIMIT_EXCEEDED,
                    "the strings that one function makes for one batch exceed 1 GB; try a smaller BATCH_SIZE");
        }
        int capacity = Math.clamp(2L * data.length, length + (int) count, MAX_BYTES);
        int outgrown = data.length;
        memory.reserve(capacity);
        data = Arrays.copyOf(data, capacity);
        memory.release(outgrown);
    }

    public void append(char ascii) {
        int at = extend(1);
        data[at] = (byte) ascii;
    }

    public void append(Text text) {
        append(text.data(), text.start(), text.length());
    }

    public void append(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        append(bytes, 0, bytes.length);
    }

    public void append(byte[] source, int start, int count) {
        int at = extend(count);
        System.arraycopy(source, start, data, at, count);
    }

    public void repeat(char ascii, long count) {
        int at = extend(count);
        Arrays.fill(data, at, length, (byte) ascii);
    }

    /** Appends the last {@code width} digits of a number, without its sign. */
    public void appendDigits(long number, int width) {
        int start = extend(width);
        long rest = number;
        for (int at = length - 1; at >= start; at--) {
            data[at] = (byte) ('0' + Math.abs(rest % 10));
            rest /= 10;
        }
    }

    /** Drops the bytes from {@code end} on. */
    public void truncate(int end) {
        length = Math.min(length, end);
    }
}
