package io.nyala.storage.io;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Idle arrays, kept so that a scan neither zeroes memory nor feeds the garbage collector. Any thread may call it. */
final class BufferPool {
    private static final int MIN_LENGTH = 4096;

    private final long maxIdleBytes;
    private final Map<Integer, ArrayDeque<byte[]>> idleByLength = new HashMap<>();
    private long idleBytes;

    BufferPool(long maxIdleBytes) {
        this.maxIdleBytes = maxIdleBytes;
    }

    /** Rounds up to one of four lengths between powers of two, which wastes at most a fifth. */
    static int pooledLength(int needed) {
        int step = Math.max(MIN_LENGTH, Integer.highestOneBit(needed) >> 2);
        return Math.ceilDiv(needed, step) * step;
    }

    byte[] take(int pooledLength) {
        byte[] array = poll(pooledLength);
        return array != null ? array : new byte[pooledLength];
    }

    private synchronized byte @Nullable [] poll(int length) {
        ArrayDeque<byte[]> idle = idleByLength.get(length);
        if (idle == null || idle.isEmpty()) {
            return null;
        }
        idleBytes -= length;
        // The last one in is the most likely to be in the processor's cache.
        return idle.removeLast();
    }

    synchronized void giveBack(byte[] array) {
        if (array.length > maxIdleBytes) {
            return;
        }
        if (idleBytes + array.length > maxIdleBytes) {
            // Starting afresh keeps lengths that nobody asks for any more from filling the pool for good.
            idleByLength.clear();
            idleBytes = 0;
        }
        idleByLength.computeIfAbsent(array.length, _ -> new ArrayDeque<>()).addLast(array);
        idleBytes += array.length;
    }
}
