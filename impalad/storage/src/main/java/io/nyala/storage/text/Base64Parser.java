package io.nyala.storage.text;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;
import java.util.Arrays;

/** BINARY, which Hive and Impala write in Base64. The JDK's decoder would make an array for each value. */
final class Base64Parser implements FieldParser {
    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final int BITS_PER_CHARACTER = 6;
    private static final byte[] DIGITS = digits();

    private final Buffers buffers;
    private final int[] valueStarts;
    private final int[] valueLengths;
    private byte[] decoded = Bytes.EMPTY.array();
    private int written;

    Base64Parser(int capacity, Buffers buffers) {
        this.buffers = buffers;
        valueStarts = new int[capacity];
        valueLengths = new int[capacity];
    }

    private static byte[] digits() {
        byte[] digits = new byte[256];
        for (int i = 0; i < digits.length; i++) {
            digits[i] = (byte) ALPHABET.indexOf(i);
        }
        return digits;
    }

    @Override
    public int parse(byte[] data, int[] starts, int[] lengths, boolean[] nulls, int from, int to) {
        if (from == 0) {
            decoded = buffers.atLeast(
                    decoded, Arrays.stream(lengths, 0, to).asLongStream().sum());
            written = 0;
            Arrays.fill(valueStarts, 0);
            Arrays.fill(valueLengths, 0);
        }
        int row = from;
        while (row < to && (nulls[row] || read(data, starts[row], starts[row] + lengths[row], row))) {
            row++;
        }
        return row;
    }

    private boolean read(byte[] data, int start, int paddedEnd, int row) {
        int end = paddedEnd;
        while (end > start && paddedEnd - end < 2 && data[end - 1] == '=') {
            end--;
        }
        valueStarts[row] = written;
        int bits = 0;
        int bitCount = 0;
        for (int i = start; i < end; i++) {
            int digit = DIGITS[data[i] & 0xff];
            if (digit < 0) {
                return false;
            }
            bits = (bits << BITS_PER_CHARACTER) | digit;
            bitCount += BITS_PER_CHARACTER;
            if (bitCount >= Byte.SIZE) {
                bitCount -= Byte.SIZE;
                decoded[written++] = (byte) (bits >> bitCount);
            }
        }
        valueLengths[row] = written - valueStarts[row];
        return bitCount < BITS_PER_CHARACTER;
    }

    @Override
    public FlatVector values(BytesVector fields) {
        return new BytesVector(decoded, valueStarts, valueLengths, fields.nulls(), fields.size());
    }
}
