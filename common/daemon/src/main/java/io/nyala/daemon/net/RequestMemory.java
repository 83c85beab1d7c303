package io.nyala.daemon.net;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The memory that the large requests of one port share. A request that has stalled loses its part to one in need. */
final class RequestMemory {
    private static final long MIN_BYTES = 66 << 20;
    private static final int HEAP_PERCENT = 10;
    private static final Duration STALL = Duration.ofSeconds(1);

    private final Map<Connection, Long> held = new HashMap<>();
    private long free;

    RequestMemory(long bytes) {
        free = bytes;
    }

    /** At least room for the largest request that a protocol allows. */
    static long defaultBytes() {
        return Math.max(MIN_BYTES, Runtime.getRuntime().maxMemory() / 100 * HEAP_PERCENT);
    }

    synchronized boolean take(Connection taker, long bytes) {
        if (free < bytes) {
            for (Connection holder : List.copyOf(held.keySet())) {
                if (free < bytes && holder.hasWaitedFor(STALL)) {
                    holder.abort();
                    release(holder);
                }
            }
        }
        if (free < bytes) {
            return false;
        }
        free -= bytes;
        held.merge(taker, bytes, Long::sum);
        return true;
    }

    synchronized void release(Connection holder) {
        free += requireNonNullElse(held.remove(holder), 0L);
    }
}
