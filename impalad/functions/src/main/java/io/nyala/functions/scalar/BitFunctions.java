package io.nyala.functions.scalar;

import static io.nyala.functions.call.Scalar.INTEGERS;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Scalar;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/** Functions of the bits of an integer, which has as many as its type. Bit 0 is the lowest. */
public final class BitFunctions {
    private static final String SHIFT = "T, INT -> T";

    private BitFunctions() {}

    /** The bits of the first argument's type. */
    public record Width(int bits) {
        public Width(CallSite site) {
            this(
                    switch (site.argumentType(0).kind()) {
                        case TINYINT -> Byte.SIZE;
                        case SMALLINT -> Short.SIZE;
                        case INT -> Integer.SIZE;
                        default -> Long.SIZE;
                    });
        }

        private long unsigned(long value) {
            return (value << (Long.SIZE - bits)) >>> (Long.SIZE - bits);
        }

        private long signed(long value) {
            return (value << (Long.SIZE - bits)) >> (Long.SIZE - bits);
        }

        private long mask(int position) {
            if (position < 0 || position >= bits) {
                throw new NyalaException(
                        ErrorCode.INVALID_VALUE, "no bit " + position + ": the type has those from 0 to " + (bits - 1));
            }
            return signed(1L << position);
        }

        private long shiftLeft(long value, long distance) {
            if (Math.abs(distance) >= bits) {
                return 0;
            }
            return signed(distance >= 0 ? value << distance : unsigned(value) >>> -distance);
        }

        private long rotateLeft(long value, long distance) {
            int left = Math.floorMod(distance, bits);
            return shiftLeft(value, left) | shiftLeft(value, (long) left - bits);
        }
    }

    @Scalar(
            name = "countset",
            types = "T -> INT",
            where = INTEGERS,
            neverFails = true,
            doc = "How many bits are 1, or are the second argument.",
            example = "countset(7, 0) -> 5")
    public static int countSet(long value, Width width) {
        return Long.bitCount(width.unsigned(value));
    }

    @Scalar(name = "countset", types = "T, INT -> INT", where = INTEGERS)
    public static int countSet(long value, int bit, Width width) {
        return countSet(isOne(bit) ? value : ~value, width);
    }

    @Scalar(
            name = "getbit",
            types = "T, INT -> TINYINT",
            where = INTEGERS,
            doc = "The bit at a position, from 0 for the lowest.",
            example = "getbit(4, 2) -> 1")
    public static int getBit(long value, int position, Width width) {
        return (value & width.mask(position)) == 0 ? 0 : 1;
    }

    @Scalar(
            name = "setbit",
            types = SHIFT,
            where = INTEGERS,
            doc = "The number with the bit at a position set to 1, or to the third argument.",
            example = "setbit(7, 1, 0) -> 5")
    public static long setBit(long value, int position, Width width) {
        return value | width.mask(position);
    }

    @Scalar(name = "setbit", types = "T, INT, INT -> T", where = INTEGERS)
    public static long setBit(long value, int position, int bit, Width width) {
        return isOne(bit) ? value | width.mask(position) : value & ~width.mask(position);
    }

    @Scalar(
            name = "shiftleft",
            types = SHIFT,
            where = INTEGERS,
            neverFails = true,
            doc = "The bits moved up, with zeros after them.",
            example = "shiftleft(65, 1) -> -126")
    public static long shiftLeft(long value, long distance, Width width) {
        return width.shiftLeft(value, distance);
    }

    @Scalar(
            name = "shiftright",
            types = SHIFT,
            where = INTEGERS,
            neverFails = true,
            doc = "The bits moved down, with zeros before them.",
            example = "shiftright(-1, 1) -> 127")
    public static long shiftRight(long value, long distance, Width width) {
        return width.shiftLeft(value, -distance);
    }

    @Scalar(
            name = "rotateleft",
            types = SHIFT,
            where = INTEGERS,
            neverFails = true,
            doc = "The bits moved up, with the highest coming round.",
            example = "rotateleft(-128, 1) -> 1")
    public static long rotateLeft(long value, long distance, Width width) {
        return width.rotateLeft(value, distance);
    }

    @Scalar(
            name = "rotateright",
            types = SHIFT,
            where = INTEGERS,
            neverFails = true,
            doc = "The bits moved down, with the lowest coming round.",
            example = "rotateright(1, 2) -> 64")
    public static long rotateRight(long value, long distance, Width width) {
        return width.rotateLeft(value, -distance);
    }

    private static boolean isOne(int bit) {
        if (bit != 0 && bit != 1) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "a bit is 0 or 1, not " + bit);
        }
        return bit == 1;
    }
}
