package io.nyala.functions.text;

import static io.nyala.functions.call.Scalar.FLOATS;
import static io.nyala.functions.call.Scalar.INTEGERS;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import io.nyala.functions.hash.Murmur2;
import io.nyala.metadata.type.SqlType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Quick 64-bit hashes. Users store them, so they hash the bytes that Impala has in memory: little-endian and as wide as
 * the type. A DECIMAL is its unscaled value, and a TIMESTAMP the nanosecond of its day and the Julian day.
 */
public final class Hashes {
    /** Impala starts the 64-bit hash from the 32-bit basis. */
    private static final long FNV_BASIS = 0x811C_9DC5L;

    private static final long FNV_PRIME = 0x100_0000_01B3L;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int TIMESTAMP_BYTES = 12;

    /** The bytes of a call's argument. */
    public static final class Image {
        private final ByteBuffer words = ByteBuffer.allocate(2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        private final Text bytes = new Text(words.array());

        public Image(CallSite site) {
            bytes.load(0, width(site.argumentType(0)));
        }

        private static int width(SqlType type) {
            return switch (type.kind()) {
                case TINYINT -> 1;
                case SMALLINT -> 2;
                case INT, FLOAT, DATE -> 4;
                case DECIMAL -> type.precision() <= 9 ? 4 : type.precision() <= 18 ? 8 : 16;
                case TIMESTAMP -> TIMESTAMP_BYTES;
                default -> 8;
            };
        }

        private Text of(long low, long high) {
            words.putLong(0, low).putLong(Long.BYTES, high);
            return bytes;
        }

        private Text of(double value) {
            boolean isFloat = bytes.length() == Float.BYTES;
            return of(isFloat ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value), 0);
        }

        private Text of(Timestamp value) {
            long nanosOfDay = (long) value.secondOfDay() * Timestamp.NANOS_PER_SECOND + value.nanos();
            return of(nanosOfDay, (long) value.day() + JULIAN_DAY_OF_1970);
        }
    }

    private Hashes() {}

    @Scalar(
            name = "fnv_hash",
            neverFails = true,
            doc = "The FNV-1a hash. Equal numbers of different types differ in it.",
            example = "fnv_hash('hello') -> 6414202926103426347")
    public static long fnv(Text text) {
        long hash = FNV_BASIS;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ Byte.toUnsignedLong(text.at(i))) * FNV_PRIME;
        }
        return hash;
    }

    @Scalar(name = "fnv_hash", types = INTEGERS + "|DATE -> BIGINT", neverFails = true)
    public static long fnv(long value, Image image) {
        return fnv(image.of(value, 0));
    }

    @Scalar(name = "fnv_hash", types = FLOATS + " -> BIGINT", neverFails = true)
    public static long fnv(double value, Image image) {
        return fnv(image.of(value));
    }

    @Scalar(name = "fnv_hash", neverFails = true)
    public static long fnv(Decimal value, Image image) {
        return fnv(image.of(value.low(), value.high()));
    }

    @Scalar(name = "fnv_hash", neverFails = true)
    public static long fnv(Timestamp value, Image image) {
        return fnv(image.of(value));
    }

    @Scalar(
            name = "murmur_hash",
            types = "STRING|BINARY -> BIGINT",
            neverFails = true,
            doc = "The MurmurHash2 hash. Equal numbers of different types differ in it.",
            example = "murmur_hash('hello') -> 2191231550387646743")
    public static long murmur(Text text) {
        return Murmur2.hash(text.data(), text.start(), text.length(), 0);
    }

    @Scalar(name = "murmur_hash", types = INTEGERS + "|DATE -> BIGINT", neverFails = true)
    public static long murmur(long value, Image image) {
        return murmur(image.of(value, 0));
    }

    @Scalar(name = "murmur_hash", types = FLOATS + " -> BIGINT", neverFails = true)
    public static long murmur(double value, Image image) {
        return murmur(image.of(value));
    }

    @Scalar(name = "murmur_hash", neverFails = true)
    public static long murmur(Decimal value, Image image) {
        return murmur(image.of(value.low(), value.high()));
    }

    @Scalar(name = "murmur_hash", neverFails = true)
    public static long murmur(Timestamp value, Image image) {
        return murmur(image.of(value));
    }
}
