package io.nyala.functions.hash;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Austin Appleby's MurmurHash64A. */
public final class Murmur2 {
    private static final long MULTIPLIER = 0xc6a4a7935bd1e995L;
    private static final int SHIFT = 47;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Murmur2() {}

    public static long hash(byte[] data, int start, int length, long seed) {
        long hash = seed ^ (length * MULTIPLIER);
        int end = start + length;
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = (hash ^ (fold((long) WORDS.get(data, at) * MULTIPLIER) * MULTIPLIER)) * MULTIPLIER;
        }
        if (at < end) {
            long tail = 0;
            for (int i = end - 1; i >= at; i--) {
                tail = tail << Byte.SIZE | (data[i] & 0xFF);
            }
            hash = (hash ^ tail) * MULTIPLIER;
        }
        return fold(fold(hash) * MULTIPLIER);
    }

    private static long fold(long bits) {
        return bits ^ (bits >>> SHIFT);
    }
}
