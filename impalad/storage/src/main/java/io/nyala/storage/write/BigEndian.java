package io.nyala.storage.write;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The two's-complement bytes in which both libraries take a decimal. */
final class BigEndian {
    static final int WIDE_BYTES = 2 * Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private BigEndian() {}

    static void putWide(long high, long low, byte[] target) {
        LONGS.set(target, 0, high);
        LONGS.set(target, Long.BYTES, low);
    }
}
