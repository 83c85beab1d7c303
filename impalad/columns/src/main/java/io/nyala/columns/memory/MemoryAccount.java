package io.nyala.columns.memory;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Arrays;

/** Where a data structure reserves its bytes. The {@code grow} methods reserve first and allocate second. */
public interface MemoryAccount {
    int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 16;

    /** For memory of a small, fixed size. */
    MemoryAccount UNCOUNTED = new MemoryAccount() {
        @Override
        public void reserve(long bytes) {}

        @Override
        public void release(long bytes) {}
    };

    /** Throws {@link ErrorCode#MEMORY_LIMIT_EXCEEDED}, and reserves nothing, if a limit would be passed. */
    void reserve(long bytes);

    void release(long bytes);

    /** How much more may be taken for what is merely faster than doing without. It may be negative. */
    default long headroom() {
        return Long.MAX_VALUE;
    }

    /** The length to give an array that must hold {@code needed} elements. */
    default int grownLength(int length, long needed) {
        if (needed > MAX_ARRAY_LENGTH) {
            throw new NyalaException(
                    ErrorCode.MEMORY_LIMIT_EXCEEDED, "an operator needs over 2^31 values or bytes in one column");
        }
        return (int) Math.min(MAX_ARRAY_LENGTH, Math.max(needed, 2L * length));
    }

    default byte[] grow(byte[] array, long needed) {
        if (needed <= array.length) {
            return array;
        }
        int length = grownLength(array.length, needed);
        reserve(length - array.length);
        return Arrays.copyOf(array, length);
    }

    default boolean[] grow(boolean[] array, long needed) {
        if (needed <= array.length) {
            return array;
        }
        int length = grownLength(array.length, needed);
        reserve(length - array.length);
        return Arrays.copyOf(array, length);
    }

    default int[] grow(int[] array, long needed) {
        if (needed <= array.length) {
            return array;
        }
        int length = grownLength(array.length, needed);
        reserve((long) (length - array.length) * Integer.BYTES);
        return Arrays.copyOf(array, length);
    }

    default long[] grow(long[] array, long needed) {
        if (needed <= array.length) {
            return array;
        }
        int length = grownLength(array.length, needed);
        reserve((long) (length - array.length) * Long.BYTES);
        return Arrays.copyOf(array, length);
    }

    default double[] grow(double[] array, long needed) {
        if (needed <= array.length) {
            return array;
        }
        int length = grownLength(array.length, needed);
        reserve((long) (length - array.length) * Double.BYTES);
        return Arrays.copyOf(array, length);
    }
}
