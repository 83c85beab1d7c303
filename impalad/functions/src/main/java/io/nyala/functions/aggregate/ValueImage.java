package io.nyala.functions.aggregate;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.NestedVector;
import io.nyala.columns.WideVector;
import io.nyala.functions.call.Timestamp;
import io.nyala.functions.hash.Crc;
import io.nyala.functions.hash.Murmur2;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The bytes in which Impala holds a value. Hashing those gives its estimates. */
final class ValueImage {
    private static final long SEED = 0xcbf29ce484222325L;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int MAX_INT_DECIMAL_PRECISION = 9;

    private final ByteBuffer fixed = ByteBuffer.allocate(2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final TypeKind kind;
    private byte[] data = fixed.array();
    private int start;
    private int length;

    ValueImage(SqlType type) {
        kind = type.kind();
        length = switch (kind) {
            case BOOLEAN, TINYINT -> Byte.BYTES;
            case SMALLINT -> Short.BYTES;
            case INT, FLOAT, DATE -> Integer.BYTES;
            case TIMESTAMP -> Long.BYTES + Integer.BYTES;
            case DECIMAL ->
                type.precision() <= MAX_INT_DECIMAL_PRECISION
                        ? Integer.BYTES
                        : Long.BYTES * (Layout.of(type) == Layout.WIDE ? 2 : 1);
            default -> Long.BYTES;
        };
    }

    ValueImage load(FlatVector vector, int row) {
        switch (vector) {
            case LongVector longs -> fixed.putLong(0, longs.values()[row]);
            case DoubleVector doubles -> {
                // Adding zero turns -0.0 into 0.0.
                double value = doubles.values()[row] + 0.0;
                fixed.putLong(
                        0,
                        kind == TypeKind.FLOAT ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value));
            }
            case WideVector times when kind == TypeKind.TIMESTAMP -> loadTime(times.highs()[row], times.lows()[row]);
            case WideVector wide -> fixed.putLong(0, wide.lows()[row]).putLong(Long.BYTES, wide.highs()[row]);
            case BytesVector bytes -> {
                data = bytes.data();
                start = bytes.starts()[row];
                length = bytes.lengths()[row];
            }
            case NestedVector _ -> throw Layout.notScalar();
        }
        return this;
    }

    private void loadTime(long seconds, long nanos) {
        long secondOfDay = Math.floorMod(seconds, Timestamp.SECONDS_PER_DAY);
        fixed.putLong(0, secondOfDay * Timestamp.NANOS_PER_SECOND + nanos);
        fixed.putLong(Long.BYTES, Math.floorDiv(seconds, Timestamp.SECONDS_PER_DAY) + JULIAN_DAY_OF_1970);
    }

    long murmur() {
        return Murmur2.hash(data, start, length, SEED);
    }

    /** A timestamp's time and day are hashed one after the other. */
    int crc(int seed) {
        return kind == TypeKind.TIMESTAMP
                ? Crc.hash(data, Long.BYTES, Integer.BYTES, Crc.hash(data, 0, Long.BYTES, seed))
                : Crc.hash(data, start, length, seed);
    }
}
