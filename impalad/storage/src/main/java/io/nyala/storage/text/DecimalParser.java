package io.nyala.storage.text;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.WideVector;
import io.nyala.functions.call.Text;
import io.nyala.metadata.type.SqlType;

/** Decimals. Unlike a cast, it never rounds: a number that the type cannot hold exactly is invalid, as in Impala. */
final class DecimalParser implements FieldParser {
    private static final int INVALID = Integer.MIN_VALUE;
    /** Beyond the length of any field, and so too large for every number but zero. */
    private static final int MAX_EXPONENT = 1 << 30;

    private final SqlType type;
    private final boolean isWide;
    private final long[] highs;
    private final long[] lows;
    private long high;
    private long low;

    DecimalParser(SqlType type, int capacity) {
        this.type = type;
        isWide = Layout.of(type) == Layout.WIDE;
        highs = new long[isWide ? capacity : 0];
        lows = new long[capacity];
    }

    @Override
    public int parse(byte[] data, int[] starts, int[] lengths, boolean[] nulls, int from, int to) {
        Text field = new Text(data);
        int row = from;
        while (row < to && (nulls[row] || read(Fields.stripped(field, starts[row], lengths[row]), row))) {
            row++;
        }
        return row;
    }

    private boolean read(Text field, int row) {
        high = 0;
        low = 0;
        // Zeros wait until another digit follows them, so that those at the ends count against no precision.
        long digits = 0;
        int waitingZeros = 0;
        int point = -1;
        int first = Fields.signLength(field);
        int i = first;
        for (; i < field.length(); i++) {
            int digit = field.at(i) - '0';
            if (digit == 0) {
                waitingZeros += digits == 0 ? 0 : 1;
            } else if (digit > 0 && digit <= 9) {
                digits += waitingZeros + 1;
                if (digits > type.precision()) {
                    return false;
                }
                appendZeros(waitingZeros);
                append(digit);
                waitingZeros = 0;
            } else if (field.at(i) == '.' && point < 0) {
                point = i;
            } else {
                break;
            }
        }
        int exponent = i == field.length() ? 0 : exponent(field, i);
        if (exponent == INVALID || i - first == (point < 0 ? 0 : 1)) {
            return false;
        }
        long zeros = digits == 0 ? 0 : (long) waitingZeros + exponent + type.scale() - (point < 0 ? 0 : i - point - 1);
        if (zeros < 0 || digits + zeros > type.precision()) {
            return false;
        }
        appendZeros((int) zeros);
        store(row, field.at(0) == '-');
        return true;
    }

    private static int exponent(Text field, int from) {
        if (field.at(from) != 'e' && field.at(from) != 'E') {
            return INVALID;
        }
        int first = from + 1;
        boolean negative = first < field.length() && field.at(first) == '-';
        if (negative || (first < field.length() && field.at(first) == '+')) {
            first++;
        }
        long exponent = 0;
        for (int i = first; i < field.length(); i++) {
            int digit = field.at(i) - '0';
            if (digit < 0 || digit > 9) {
                return INVALID;
            }
            exponent = Math.min(exponent * 10 + digit, MAX_EXPONENT);
        }
        return first == field.length() ? INVALID : (int) (negative ? -exponent : exponent);
    }

    private void appendZeros(int count) {
        for (int i = 0; i < count; i++) {
            append(0);
        }
    }

    private void append(int digit) {
        long tenfold = low * 10;
        if (isWide) {
            int carry = Long.compareUnsigned(tenfold + digit, tenfold) < 0 ? 1 : 0;
            high = high * 10 + Math.unsignedMultiplyHigh(low, 10) + carry;
        }
        low = tenfold + digit;
    }

    private void store(int row, boolean negative) {
        lows[row] = negative ? -low : low;
        if (isWide) {
            highs[row] = negative ? ~high + (low == 0 ? 1 : 0) : high;
        }
    }

    @Override
    public FlatVector values(BytesVector fields) {
        return isWide
                ? new WideVector(highs, lows, fields.nulls(), fields.size())
                : new LongVector(lows, fields.nulls(), fields.size());
    }
}
