package io.nyala.kudu.access;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.NestedVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.WideVector;
import io.nyala.functions.call.Timestamp;
import io.nyala.kudu.ClientInternals;
import io.nyala.kudu.KuduColumns;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.Type;
import org.apache.kudu.client.PartialRow;

/** Puts the values of one column into Kudu's rows. */
final class ColumnEncoder {
    private static final long MAX_MICROS = (Timestamp.MAX_SECONDS + 1) * KuduColumns.MICROS_PER_SECOND - 1;

    private final ColumnSchema column;
    private final int index;
    private final ByteBuffer cell;
    private final VectorSelector selector = new VectorSelector();

    ColumnEncoder(Schema schema, ColumnSchema column) {
        this.column = column;
        index = schema.getColumnIndex(column.getName());
        cell = ByteBuffer.allocate(column.getTypeSize()).order(ByteOrder.LITTLE_ENDIAN);
    }

    ColumnSchema column() {
        return column;
    }

    FlatVector flatten(Vector values) {
        return selector.flatten(values);
    }

    /** Returns how many bytes it has added beyond the fixed size of a row. A NULL needs a nullable column. */
    int put(FlatVector values, int row, PartialRow target) {
        if (values.isNull(row)) {
            target.setNull(index);
            return 0;
        }
        switch (values) {
            case BytesVector strings -> {
                int start = strings.starts()[row];
                int length = strings.lengths()[row];
                ClientInternals.setRaw(target, index, Arrays.copyOfRange(strings.data(), start, start + length));
                return length;
            }
            case LongVector longs -> putInteger(longs.values()[row]);
            case DoubleVector reals
            when column.getType() == Type.FLOAT -> cell.putFloat(0, (float) reals.values()[row]);
            case DoubleVector reals -> cell.putDouble(0, reals.values()[row]);
            case WideVector wide
            when column.getType() == Type.DECIMAL ->
                cell.putLong(0, wide.lows()[row]).putLong(Long.BYTES, wide.highs()[row]);
            case WideVector times -> cell.putLong(0, nearestMicros(times.highs()[row], times.lows()[row]));
            case NestedVector _ -> throw Layout.notScalar();
        }
        ClientInternals.setRaw(target, index, cell.array());
        return 0;
    }

    private void putInteger(long value) {
        switch (cell.capacity()) {
            case Byte.BYTES -> cell.put(0, (byte) value);
            case Short.BYTES -> cell.putShort(0, (short) value);
            case Integer.BYTES -> cell.putInt(0, (int) value);
            default -> cell.putLong(0, value);
        }
    }

    private static long nearestMicros(long seconds, long nanos) {
        long micros = (nanos + KuduColumns.NANOS_PER_MICRO / 2) / KuduColumns.NANOS_PER_MICRO;
        return Math.min(MAX_MICROS, seconds * KuduColumns.MICROS_PER_SECOND + micros);
    }
}
