package io.nyala.kudu.access;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.WideVector;
import io.nyala.functions.call.Timestamp;
import io.nyala.kudu.ClientInternals.RawColumn;
import io.nyala.kudu.KuduColumns;
import io.nyala.storage.format.OutOfRange;
import io.nyala.storage.source.RowStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Type;
import org.apache.kudu.util.Slice;
import org.jspecify.annotations.Nullable;

/** Turns a column of Kudu's columnar layout into a vector. */
final class ColumnDecoder {
    private static final int WIDE_BYTES = 16;

    private final ColumnSchema column;
    private final OutOfRange outOfRange;

    ColumnDecoder(ColumnSchema column, RowStream.Request request) {
        this.column = column;
        outOfRange = new OutOfRange(
                KuduColumns.name(column), KuduColumns.type(column), request.options(), request.warnings());
    }

    FlatVector decode(RawColumn raw, int count) {
        boolean[] nulls = column.isNullable() ? nulls(raw.presence(), count) : null;
        ByteBuffer cells = ByteBuffer.wrap(raw.cells().getRawArray())
                .slice(raw.cells().getRawOffset(), raw.cells().length())
                .order(ByteOrder.LITTLE_ENDIAN);
        return switch (column.getType()) {
            case STRING, VARCHAR, BINARY -> strings(cells, raw.strings(), nulls, count);
            case FLOAT, DOUBLE -> new DoubleVector(doubles(cells, count), nulls, count);
            case UNIXTIME_MICROS -> timestamps(longs(cells, count), nulls, count);
            case BOOL, INT8, INT16, INT32, INT64, DATE, DECIMAL ->
                column.getTypeSize() == WIDE_BYTES
                        ? wideDecimals(cells, nulls, count)
                        : new LongVector(longs(cells, count), nulls, count);
        };
    }

    private static boolean @Nullable [] nulls(Slice presence, int count) {
        byte[] bits = presence.getRawArray();
        int start = presence.getRawOffset();
        boolean[] nulls = new boolean[count];
        boolean any = false;
        for (int i = 0; i < count; i++) {
            nulls[i] = ((bits[start + (i >>> 3)] >> (i & 7)) & 1) == 0;
            any |= nulls[i];
        }
        return any ? nulls : null;
    }

    private long[] longs(ByteBuffer cells, int count) {
        long[] values = new long[count];
        switch (column.getTypeSize()) {
            case Byte.BYTES -> {
                for (int i = 0; i < count; i++) {
                    values[i] = cells.get(i);
                }
            }
            case Short.BYTES -> {
                for (int i = 0; i < count; i++) {
                    values[i] = cells.getShort(i * Short.BYTES);
                }
            }
            case Integer.BYTES -> {
                for (int i = 0; i < count; i++) {
                    values[i] = cells.getInt(i * Integer.BYTES);
                }
            }
            default -> cells.asLongBuffer().get(values);
        }
        return values;
    }

    private double[] doubles(ByteBuffer cells, int count) {
        double[] values = new double[count];
        if (column.getType() == Type.DOUBLE) {
            cells.asDoubleBuffer().get(values);
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = cells.getFloat(i * Float.BYTES);
            }
        }
        return values;
    }

    private static WideVector wideDecimals(ByteBuffer cells, boolean @Nullable [] nulls, int count) {
        long[] highs = new long[count];
        long[] lows = new long[count];
        for (int i = 0; i < count; i++) {
            lows[i] = cells.getLong(i * WIDE_BYTES);
            highs[i] = cells.getLong(i * WIDE_BYTES + Long.BYTES);
        }
        return new WideVector(highs, lows, nulls, count);
    }

    private WideVector timestamps(long[] micros, boolean @Nullable [] storedNulls, int count) {
        boolean[] nulls = storedNulls;
        long[] seconds = new long[count];
        long[] nanos = micros;
        for (int i = 0; i < count; i++) {
            seconds[i] = Math.floorDiv(micros[i], KuduColumns.MICROS_PER_SECOND);
            nanos[i] = Math.floorMod(micros[i], KuduColumns.MICROS_PER_SECOND) * KuduColumns.NANOS_PER_MICRO;
            if (!Timestamp.isInRange(seconds[i])) {
                seconds[i] = 0;
                nulls = nulls == null ? new boolean[count] : nulls;
                if (!nulls[i]) {
                    outOfRange.run();
                    nulls[i] = true;
                }
            }
        }
        return new WideVector(seconds, nanos, nulls, count);
    }

    private static BytesVector strings(ByteBuffer offsets, Slice strings, boolean @Nullable [] nulls, int count) {
        int[] starts = new int[count + 1];
        offsets.asIntBuffer().get(starts);
        int[] lengths = new int[count];
        for (int i = 0; i < count; i++) {
            lengths[i] = starts[i + 1] - starts[i];
        }
        // The slice would keep the whole answer alive.
        byte[] data = Arrays.copyOfRange(
                strings.getRawArray(), strings.getRawOffset(), strings.getRawOffset() + starts[count]);
        return new BytesVector(data, starts, lengths, nulls, count);
    }
}
