package io.nyala.storage.encoding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers at any offset of an array, lowest byte first. Each read is one instruction. */
public final class LittleEndian {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout LONG_LAYOUT = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static int intAt(byte[] array, int offset) {
        return (int) INT.get(array, offset);
    }

    public static long longAt(byte[] array, int offset) {
        return (long) LONG.get(array, offset);
    }

    public static void copyLongs(byte[] source, int offset, long[] target, int count) {
        MemorySegment.copy(MemorySegment.ofArray(source), LONG_LAYOUT, offset, target, 0, count);
    }

    public static void widenInts(byte[] source, int offset, long[] target, int count) {
        for (int i = 0; i < count; i++) {
            target[i] = intAt(source, offset + i * Integer.BYTES);
        }
    }
}
