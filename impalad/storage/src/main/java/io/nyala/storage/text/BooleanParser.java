package io.nyala.storage.text;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.functions.call.Text;

/** The words true and false, in any case. */
final class BooleanParser implements FieldParser {
    private static final int LOWER_CASE_BIT = 0x20;

    private final long[] values;

    BooleanParser(int capacity) {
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
        boolean truth = spells(field, "true");
        values[row] = truth ? 1 : 0;
        return truth || spells(field, "false");
    }

    private static boolean spells(Text field, String word) {
        boolean same = field.length() == word.length();
        for (int i = 0; same && i < word.length(); i++) {
            same = (field.at(i) | LOWER_CASE_BIT) == word.charAt(i);
        }
        return same;
    }

    @Override
    public FlatVector values(BytesVector fields) {
        return new LongVector(values, fields.nulls(), fields.size());
    }
}
