package io.nyala.storage.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers at any offset of an array, lowest byte first. Each read is one instruction. */
public final class LittleEndian {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static int intAt(byte[] array, int offset) {
        return (int) INT.get(array, offset);
    }

    public static long longAt(byte[] array, int offset) {
        return (long) LONG.get(array, offset);
    }
}
