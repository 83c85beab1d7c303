package io.nyala.storage.orc;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The two ways in which all of ORC's integer encodings bend numbers: big-endian order, and zigzag signs. */
final class Bits {
    private static final VarHandle BIG_LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle BIG_CHAR = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);

    private Bits() {}

    static long bigEndianLong(byte[] bytes, int offset) {
        return (long) BIG_LONG.get(bytes, offset);
    }

    static char bigEndianChar(byte[] bytes, int offset) {
        return (char) BIG_CHAR.get(bytes, offset);
    }

    static long unzigzag(long value) {
        return unzigzag(value, 1);
    }

    /** Decodes if {@code signBits} is 1 and does nothing if it is 0, without a branch. */
    static long unzigzag(long value, int signBits) {
        return (value >>> signBits) ^ -(value & signBits);
    }
}
