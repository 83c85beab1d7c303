package io.nyala.storage.write.orc;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.WideVector;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/**
 * Copies the values of one column into the vectors that orc-core takes.
 *
 * @param isProleptic what the writer was told, so that it converts nothing
 */
record OrcVectors(String column, boolean isProleptic) {
    private static final int MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MILLI = 1_000_000;

    void fill(ColumnVector target, FlatVector source) {
        int count = source.size();
        target.ensureSize(count, /* preserveData= */ false);
        target.noNulls = !source.mayHaveNulls();
        for (int i = 0; i < count; i++) {
            target.isNull[i] = source.isNull(i);
        }
        switch (target) {
            case LongColumnVector longs -> {
                System.arraycopy(((LongVector) source).values(), 0, longs.vector, 0, count);
                if (longs instanceof DateColumnVector dates) {
                    dates.setUsingProlepticCalendar(isProleptic);
                }
            }
            case DoubleColumnVector doubles ->
                System.arraycopy(((DoubleVector) source).values(), 0, doubles.vector, 0, count);
            case BytesColumnVector strings -> fillStrings(strings, (BytesVector) source);
            case DecimalColumnVector decimals -> fillDecimals(decimals, (WideVector) source);
            case TimestampColumnVector timestamps ->
                fillTimestamps(timestamps, source instanceof LongVector micros ? widen(micros) : (WideVector) source);
            case StructColumnVector structs -> fillFields((StructVector) source, structs.fields);
            case ListColumnVector lists -> fill(lists.child, fillSlices(lists, (ListVector) source));
            case MapColumnVector maps ->
                fillFields((StructVector) fillSlices(maps, (ListVector) source), maps.keys, maps.values);
            default -> throw new IllegalArgumentException("cannot write " + target.type);
        }
    }

    private void fillFields(StructVector source, ColumnVector... fields) {
        for (int i = 0; i < fields.length; i++) {
            fill(fields[i], source.field(i));
        }
    }

    /** Returns the elements, laid end to end. */
    private static FlatVector fillSlices(MultiValuedColumnVector target, ListVector source) {
        int total = 0;
        for (int i = 0; i < source.size(); i++) {
            target.offsets[i] = total;
            target.lengths[i] = source.length(i);
            total = Math.addExact(total, source.length(i));
        }
        target.childCount = total;
        int[] positions = new int[total];
        for (int i = 0, at = 0; i < source.size(); i++) {
            for (int item = 0; item < source.length(i); item++) {
                positions[at++] = source.starts()[i] + item;
            }
        }
        return new VectorSelector().selectFlat(source.elements(), positions, total);
    }

    private static void fillStrings(BytesColumnVector target, BytesVector source) {
        for (int i = 0; i < source.size(); i++) {
            target.setRef(i, source.data(), source.starts()[i], source.lengths()[i]);
        }
    }

    private static void fillDecimals(DecimalColumnVector target, WideVector source) {
        ByteBuffer bigEndian = ByteBuffer.allocate(2 * Long.BYTES);
        byte[] bytes = new byte[bigEndian.capacity()];
        for (int i = 0; i < source.size(); i++) {
            if (!target.isNull[i]) {
                bigEndian
                        .putLong(0, source.highs()[i])
                        .putLong(Long.BYTES, source.lows()[i])
                        .get(0, bytes);
                target.vector[i].setFromBigIntegerBytesAndScale(bytes, target.scale);
            }
        }
    }

    private static WideVector widen(LongVector micros) {
        long[] seconds = new long[micros.size()];
        long[] nanos = new long[micros.size()];
        for (int i = 0; i < seconds.length; i++) {
            seconds[i] = Math.floorDiv(micros.values()[i], MICROS_PER_SECOND);
            nanos[i] = Math.floorMod(micros.values()[i], MICROS_PER_SECOND) * 1000L;
        }
        return new WideVector(seconds, nanos, micros.nulls(), micros.size());
    }

    private void fillTimestamps(TimestampColumnVector target, WideVector source) {
        target.setUsingProlepticCalendar(isProleptic);
        target.setIsUTC(true);
        for (int i = 0; i < source.size(); i++) {
            long seconds = source.highs()[i];
            int nanos = (int) source.lows()[i];
            // The format stores these just as it does the same fraction of the first second of 1970.
            if (seconds == -1 && nanos >= NANOS_PER_MILLI && !target.isNull[i]) {
                throw new NyalaException(
                        ErrorCode.INVALID_VALUE,
                        "column `%s` has a timestamp within the last second of 1969, which ORC cannot hold"
                                .formatted(column));
            }
            target.time[i] = seconds * 1000 + nanos / NANOS_PER_MILLI;
            target.nanos[i] = nanos;
        }
    }
}
