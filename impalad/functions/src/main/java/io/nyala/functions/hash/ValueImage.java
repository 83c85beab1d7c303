package io.nyala.functions.hash;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.type.SqlType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The bytes in which Impala holds a value, and which it hashes: little-endian and as wide as the type. A DECIMAL is its
 * unscaled value, and a TIMESTAMP the nanosecond of its day and the Julian day. Each answer is valid until the next.
 */
public final class ValueImage {
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int TIMESTAMP_BYTES = 12;

    private final ByteBuffer words = ByteBuffer.allocate(2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final Text bytes = new Text(words.array());

    public ValueImage(SqlType type) {
        bytes.load(0, width(type));
    }

    /** For a call's first argument. */
    public ValueImage(CallSite site) {
        this(site.argumentType(0));
    }

    private static int width(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT -> 1;
            case SMALLINT -> 2;
            case INT, FLOAT, DATE -> 4;
            case DECIMAL -> type.precision() <= 9 ? 4 : type.precision() <= 18 ? 8 : 16;
            case TIMESTAMP -> TIMESTAMP_BYTES;
            default -> 8;
        };
    }

    public Text of(long low, long high) {
        words.putLong(0, low).putLong(Long.BYTES, high);
        return bytes;
    }

    public Text of(double value) {
        boolean isFloat = bytes.length() == Float.BYTES;
        return of(isFloat ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value), 0);
    }

    public Text of(Timestamp value) {
        long nanosOfDay = (long) value.secondOfDay() * Timestamp.NANOS_PER_SECOND + value.nanos();
        return of(nanosOfDay, (long) value.day() + JULIAN_DAY_OF_1970);
    }
}
