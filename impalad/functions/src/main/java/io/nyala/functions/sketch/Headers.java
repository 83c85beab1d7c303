package io.nyala.functions.sketch;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Checks the sizes that serialized sketches state. The library allocates by them before it reads, so that a few bytes
 * could otherwise claim the whole heap. All else is left for the library to check.
 */
final class Headers {
    private static final int MAX_HLL_LOG_TABLE = 21;
    private static final int MAX_KLL_ITEMS = 1 << 20;
    private static final int KLL_LEVELS_AT = 20;
    private static final int KLL_UPDATABLE_VERSION = 3;
    private static final int THETA_COMPRESSED_VERSION = 4;
    /** Where each of CPC's formats has its numbers of pairs and of compressed words. */
    private static final int[][] CPC_COUNTS_AT = {{}, {}, {8, 12}, {8, 12}, {12}, {12}, {12, 16, 20}, {12, 32, 36}};

    private static final int FIRST_CPC_FORMAT_WITH_WINDOW = 4;

    private Headers() {}

    static byte[] ofHll(byte[] sketch) {
        require(sketch[4], MAX_HLL_LOG_TABLE);
        return sketch;
    }

    static byte[] ofCpc(byte[] sketch) {
        int format = (sketch[5] >> 2) & 7;
        for (int at : CPC_COUNTS_AT[format]) {
            require(intAt(sketch, at), bits(sketch));
        }
        if (format >= FIRST_CPC_FORMAT_WITH_WINDOW) {
            require(1L << sketch[3], bits(sketch));
        }
        return sketch;
    }

    static byte[] ofTheta(byte[] sketch) {
        int preambleLongs = sketch[0] & 0x3F;
        if (sketch[1] == THETA_COMPRESSED_VERSION) {
            require(sketch[4], Integer.BYTES);
            int start = preambleLongs * Long.BYTES;
            byte[] count = Arrays.copyOf(Arrays.copyOfRange(sketch, start, start + sketch[4]), Integer.BYTES);
            require(intAt(count, 0), bits(sketch));
        } else if (preambleLongs > 1) {
            require(intAt(sketch, Long.BYTES), bits(sketch));
        }
        return sketch;
    }

    static byte[] ofKll(byte[] sketch) {
        boolean hasLevels = sketch[0] * Integer.BYTES == KLL_LEVELS_AT;
        int offsets = hasLevels ? (sketch[18] & 0xFF) + (sketch[1] == KLL_UPDATABLE_VERSION ? 1 : 0) : 0;
        int above = MAX_KLL_ITEMS;
        for (int level = offsets - 1; level >= 0; level--) {
            int offset = intAt(sketch, KLL_LEVELS_AT + level * Integer.BYTES);
            require(offset, above);
            above = offset;
        }
        return sketch;
    }

    private static long bits(byte[] sketch) {
        return (long) sketch.length * Byte.SIZE;
    }

    private static int intAt(byte[] sketch, int at) {
        return ByteBuffer.wrap(sketch).order(ByteOrder.LITTLE_ENDIAN).getInt(at);
    }

    private static void require(long size, long max) {
        if (size < 0 || size > max) {
            throw new IllegalArgumentException("the header states a size of " + size);
        }
    }
}
