package io.nyala.storage.text;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Text;
import io.nyala.functions.scalar.NumberText;
import io.nyala.metadata.type.SqlType;

/** FLOAT and DOUBLE, as a cast reads them, except that a number that is too large is infinite. */
final class FloatingPointParser implements FieldParser {
    private final boolean isFloat;
    private final double[] values;
    private final boolean[] invalid = new boolean[1];
    private final Nulls outcome = new Nulls(new boolean[0][], invalid);

    FloatingPointParser(SqlType type, int capacity) {
        isFloat = type.equals(SqlType.FLOAT);
        values = new double[capacity];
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
        invalid[0] = false;
        double value = NumberText.readDouble(field.strip(), outcome);
        values[row] = isFloat ? (float) value : value;
        return !invalid[0];
    }

    @Override
    public FlatVector values(BytesVector fields) {
        return new DoubleVector(values, fields.nulls(), fields.size());
    }
}
