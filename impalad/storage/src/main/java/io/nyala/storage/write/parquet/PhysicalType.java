package io.nyala.storage.write.parquet;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.NestedVector;
import io.nyala.columns.WideVector;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.write.StoredField;
import java.math.BigInteger;
import org.apache.parquet.format.Type;

/**
 * How the values of a scalar type are stored, in the forms that every release of Hive and Impala reads.
 *
 * @param width the bytes of a plain value, or 0 for a string, whose length comes before it
 */
record PhysicalType(Type type, int width) {
    private static final int MAX_INT_DIGITS = 9;
    private static final int INT96_BYTES = 12;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    static PhysicalType of(StoredField field) {
        return switch (field.form()) {
            case SHORT_DECIMAL -> of(field.type().precision() <= MAX_INT_DIGITS ? SqlType.INT : SqlType.BIGINT);
            case FIXED, UUID -> new PhysicalType(Type.FIXED_LEN_BYTE_ARRAY, field.length());
            case PLAIN, TIME, LOCAL_TIMESTAMP, INSTANT -> of(field.type());
        };
    }

    private static PhysicalType of(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> new PhysicalType(Type.BOOLEAN, 1);
            case TINYINT, SMALLINT, INT, DATE -> new PhysicalType(Type.INT32, Integer.BYTES);
            case BIGINT -> new PhysicalType(Type.INT64, Long.BYTES);
            case FLOAT -> new PhysicalType(Type.FLOAT, Float.BYTES);
            case DOUBLE -> new PhysicalType(Type.DOUBLE, Double.BYTES);
            case DECIMAL ->
                new PhysicalType(
                        Type.FIXED_LEN_BYTE_ARRAY,
                        BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1);
            case STRING, VARCHAR, CHAR, BINARY -> new PhysicalType(Type.BYTE_ARRAY, 0);
            case TIMESTAMP -> new PhysicalType(Type.INT96, INT96_BYTES);
            case NULL, ARRAY, MAP, STRUCT -> throw new IllegalArgumentException(type + " has no values of its own");
        };
    }

    long plainBytes(FlatVector values) {
        if (width > 0 || !(values instanceof BytesVector strings)) {
            return (long) width * values.size();
        }
        long bytes = (long) Integer.BYTES * strings.size();
        for (int i = 0; i < strings.size(); i++) {
            bytes += strings.lengths()[i];
        }
        return bytes;
    }

    /** Appends values, none of them NULL, in the plain encoding. A BOOLEAN takes a byte, as it does in statistics. */
    void writePlain(FlatVector values, PageBuffer out) {
        int at = out.extend(plainBytes(values));
        switch (values) {
            case LongVector longs when type == Type.FIXED_LEN_BYTE_ARRAY -> putDecimals(longs, out.data(), at);
            case LongVector longs -> putIntegers(longs, out.data(), at);
            case DoubleVector doubles -> putFloatingPoint(doubles, out.data(), at);
            case WideVector wide when type == Type.INT96 -> putTimestamps(wide, out.data(), at);
            case WideVector wide -> putWideDecimals(wide, out.data(), at);
            case BytesVector strings when width > 0 -> putFixed(strings, out.data(), at);
            case BytesVector strings -> putStrings(strings, out.data(), at);
            case NestedVector _ -> throw Layout.notScalar();
        }
    }

    // These store whole words, and the next value overwrites what was too much.

    private void putIntegers(LongVector values, byte[] data, int start) {
        for (int i = 0, at = start; i < values.size(); i++, at += width) {
            PageBuffer.LONGS.set(data, at, values.values()[i]);
        }
    }

    private void putDecimals(LongVector values, byte[] data, int start) {
        int unused = Long.SIZE - Byte.SIZE * width;
        for (int i = 0, at = start; i < values.size(); i++, at += width) {
            PageBuffer.LONGS.set(data, at, Long.reverseBytes(values.values()[i] << unused));
        }
    }

    private void putWideDecimals(WideVector values, byte[] data, int start) {
        int highBytes = width - Long.BYTES;
        for (int i = 0, at = start; i < values.size(); i++, at += width) {
            PageBuffer.LONGS.set(data, at, Long.reverseBytes(values.highs()[i] << (Long.SIZE - Byte.SIZE * highBytes)));
            PageBuffer.LONGS.set(data, at + highBytes, Long.reverseBytes(values.lows()[i]));
        }
    }

    private void putFloatingPoint(DoubleVector values, byte[] data, int start) {
        for (int i = 0, at = start; i < values.size(); i++, at += width) {
            double value = values.values()[i];
            long bits =
                    width == Float.BYTES ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
            PageBuffer.LONGS.set(data, at, bits);
        }
    }

    private static void putTimestamps(WideVector values, byte[] data, int start) {
        for (int i = 0, at = start; i < values.size(); i++, at += INT96_BYTES) {
            long seconds = values.highs()[i];
            PageBuffer.LONGS.set(
                    data, at, Math.floorMod(seconds, SECONDS_PER_DAY) * NANOS_PER_SECOND + values.lows()[i]);
            PageBuffer.INTS.set(
                    data, at + Long.BYTES, (int) Math.floorDiv(seconds, SECONDS_PER_DAY) + JULIAN_DAY_OF_1970);
        }
    }

    private void putFixed(BytesVector values, byte[] data, int start) {
        for (int i = 0, at = start; i < values.size(); i++, at += width) {
            System.arraycopy(values.data(), values.starts()[i], data, at, width);
        }
    }

    private static void putStrings(BytesVector values, byte[] data, int start) {
        int at = start;
        for (int i = 0; i < values.size(); i++) {
            int length = values.lengths()[i];
            PageBuffer.INTS.set(data, at, length);
            System.arraycopy(values.data(), values.starts()[i], data, at + Integer.BYTES, length);
            at += Integer.BYTES + length;
        }
    }
}
