package io.nyala.storage.text;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.functions.call.Text;

/** Integers. Unlike a cast, which gives NULL, it reads one that is too large as the nearest bound of the type. */
final class IntegerParser implements FieldParser {
    private static final long LEAST_TO_EXTEND = Long.MIN_VALUE / 10;

    private final long max;
    private final long[] values;

    IntegerParser(long max, int capacity) {
        this.max = max;
        values = new long[capacity];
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
        int first = Fields.signLength(field);
        if (first == field.length()) {
            return false;
        }
        // Gathered as a negative number, since those reach one further.
        long value = 0;
        for (int i = first; i < field.length(); i++) {
            int digit = field.at(i) - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            boolean fits = value > LEAST_TO_EXTEND || (value == LEAST_TO_EXTEND && digit <= 8);
            value = fits ? value * 10 - digit : Long.MIN_VALUE;
        }
        values[row] = field.at(0) == '-' ? Math.max(value, -max - 1) : -Math.max(value, -max);
        return true;
    }

    @Override
    public FlatVector values(BytesVector fields) {
        return new LongVector(values, fields.nulls(), fields.size());
    }
}
