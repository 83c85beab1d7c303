package io.nyala.functions.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A string argument: a window on bytes that belong to somebody else. */
public final class Text {
    private static final int MAX_QUOTED_BYTES = 100;

    private final byte[] data;
    private int start;
    private int length;

    public Text(byte[] data) {
        this.data = data;
        this.length = data.length;
    }

    /** Moves the window to another place in the array. */
    public void load(int newStart, int newLength) {
        start = newStart;
        length = newLength;
    }

    public byte[] data() {
        return data;
    }

    public int start() {
        return start;
    }

    public int length() {
        return length;
    }

    public int end() {
        return start + length;
    }

    public byte at(int index) {
        return data[start + index];
    }

    /** Narrows this window to its bytes from {@code from} up to {@code to}. */
    public Text slice(int from, int to) {
        load(start + from, to - from);
        return this;
    }

    /** Narrows this window by the white space at its ends. */
    public Text strip() {
        int from = 0;
        int to = length;
        while (from < to && isSpace(at(from))) {
            from++;
        }
        while (from < to && isSpace(at(to - 1))) {
            to--;
        }
        return slice(from, to);
    }

    private static boolean isSpace(byte b) {
        return b == ' ' || (b >= '\t' && b <= '\r');
    }

    public boolean contentEquals(Text other) {
        return length == other.length && Arrays.equals(data, start, end(), other.data, other.start, other.end());
    }

    public int compare(Text other) {
        return Arrays.compareUnsigned(data, start, end(), other.data, other.start, other.end());
    }

    public byte[] toBytes() {
        return Arrays.copyOfRange(data, start, end());
    }

    /** For an error message: in quotes, and cut if it is long. */
    public String quoted() {
        return "'" + new String(data, start, Math.min(length, MAX_QUOTED_BYTES), UTF_8)
                + (length > MAX_QUOTED_BYTES ? "...'" : "'");
    }

    @Override
    public String toString() {
        return new String(data, start, length, UTF_8);
    }
}
