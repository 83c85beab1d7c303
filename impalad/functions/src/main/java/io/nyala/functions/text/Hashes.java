package io.nyala.functions.text;

import static io.nyala.functions.call.Scalar.FLOATS;
import static io.nyala.functions.call.Scalar.INTEGERS;

import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import io.nyala.functions.hash.Murmur2;
import io.nyala.functions.hash.ValueImage;

/** Quick 64-bit hashes. Users store them, so they hash the bytes that Impala has in memory. */
public final class Hashes {
    /** Impala starts the 64-bit hash from the 32-bit basis. */
    private static final long FNV_BASIS = 0x811C_9DC5L;

    private static final long FNV_PRIME = 0x100_0000_01B3L;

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
    public static long fnv(long value, ValueImage image) {
        return fnv(image.of(value, 0));
    }

    @Scalar(name = "fnv_hash", types = FLOATS + " -> BIGINT", neverFails = true)
    public static long fnv(double value, ValueImage image) {
        return fnv(image.of(value));
    }

    @Scalar(name = "fnv_hash", neverFails = true)
    public static long fnv(Decimal value, ValueImage image) {
        return fnv(image.of(value.low(), value.high()));
    }

    @Scalar(name = "fnv_hash", neverFails = true)
    public static long fnv(Timestamp value, ValueImage image) {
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
    public static long murmur(long value, ValueImage image) {
        return murmur(image.of(value, 0));
    }

    @Scalar(name = "murmur_hash", types = FLOATS + " -> BIGINT", neverFails = true)
    public static long murmur(double value, ValueImage image) {
        return murmur(image.of(value));
    }

    @Scalar(name = "murmur_hash", neverFails = true)
    public static long murmur(Decimal value, ValueImage image) {
        return murmur(image.of(value.low(), value.high()));
    }

    @Scalar(name = "murmur_hash", neverFails = true)
    public static long murmur(Timestamp value, ValueImage image) {
        return murmur(image.of(value));
    }
}
