package io.nyala.functions.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.scalar.NumberText;
import java.util.Arrays;

/**
 * Writes a number as Impala does. An integer of 64 bits stays as it is. Any other number becomes a DOUBLE, in its
 * shortest digits, with a point or an exponent: {@code 1.50} is {@code 1.5}, and {@code 1e2} is {@code 100.0}.
 */
final class JsonNumber {
    private static final byte[] MIN_INTEGER = "-9223372036854775808".getBytes(US_ASCII);
    private static final byte[] MAX_INTEGER = "18446744073709551615".getBytes(US_ASCII);

    /** A number of up to so many digits, and of ordinary size, is already the shortest form of its DOUBLE. */
    private static final int EXACT_DIGITS = 15;

    private static final int ORDINARY_EXPONENT = 300;
    private static final int MAX_DIGITS = 17;
    private static final int MAX_PLAIN_DIGITS = 21;
    private static final int MAX_LEADING_ZEROS = 5;

    /** The number is 0.digits times ten to the power {@link #point}. The digits neither start nor end with 0. */
    private final byte[] digits = new byte[MAX_DIGITS];

    private int count;
    private long point;

    void write(JsonScanner scanner, int from, int to, TextBuilder out) {
        byte[] data = scanner.data();
        boolean negative = data[from] == '-';
        if (isInteger(data, from, to, negative ? MIN_INTEGER : MAX_INTEGER)) {
            int start = negative && data[from + 1] == '0' ? from + 1 : from;
            out.append(data, start, to - start);
            return;
        }
        read(data, negative ? from + 1 : from, to);
        if (count > EXACT_DIGITS || Math.abs(point) > ORDINARY_EXPONENT) {
            byte[] shortest =
                    Double.toString(Math.abs(scanner.toDouble(from, to))).getBytes(US_ASCII);
            read(shortest, 0, shortest.length);
        }
        out.repeat('-', negative ? 1 : 0);
        writeDigits(out);
    }

    private static boolean isInteger(byte[] data, int from, int to, byte[] bound) {
        for (int at = from + 1; at < to; at++) {
            if (data[at] < '0' || data[at] > '9') {
                return false;
            }
        }
        return to - from == bound.length
                ? Arrays.compare(data, from, to, bound, 0, bound.length) <= 0
                : to - from < bound.length;
    }

    private void read(byte[] data, int from, int to) {
        count = 0;
        point = 0;
        int seen = 0;
        boolean inFraction = false;
        int at = from;
        for (; at < to && data[at] != 'e' && data[at] != 'E'; at++) {
            if (data[at] == '.') {
                inFraction = true;
            } else if (seen == 0 && data[at] == '0') {
                point -= inFraction ? 1 : 0;
            } else {
                digits[Math.min(seen++, MAX_DIGITS - 1)] = data[at];
                count = data[at] == '0' ? count : seen;
                point += inFraction ? 0 : 1;
            }
        }
        point = count == 0 ? 1 : point + (at < to ? exponent(data, at + 1, to) : 0);
    }

    private static long exponent(byte[] data, int from, int to) {
        long value = 0;
        for (int at = data[from] < '0' ? from + 1 : from; at < to; at++) {
            value = Math.min(Integer.MAX_VALUE, 10 * value + (data[at] - '0'));
        }
        return data[from] == '-' ? -value : value;
    }

    private void writeDigits(TextBuilder out) {
        if (point > MAX_PLAIN_DIGITS || point < -MAX_LEADING_ZEROS) {
            out.append(digits, 0, 1);
            out.repeat('.', count > 1 ? 1 : 0);
            out.append(digits, 1, count - 1);
            out.append('e');
            NumberText.writeScaled(point - 1, 0, out);
            return;
        }
        int whole = Math.clamp(point, 0, count);
        out.append(digits, 0, whole);
        out.repeat('0', point <= 0 ? 1 : point - whole);
        out.append('.');
        out.repeat('0', whole == count ? 1 : Math.max(0, -point));
        out.append(digits, whole, count - whole);
    }
}
