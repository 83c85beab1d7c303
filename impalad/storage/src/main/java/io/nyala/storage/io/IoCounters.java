package io.nyala.storage.io;

import java.util.concurrent.atomic.LongAdder;

/** How much a scan has read, and how much of that from this machine's own disks. */
public final class IoCounters {
    private final LongAdder bytes = new LongAdder();
    private final LongAdder localBytes = new LongAdder();

    void add(long count, boolean local) {
        bytes.add(count);
        if (local) {
            localBytes.add(count);
        }
    }

    public long bytes() {
        return bytes.sum();
    }

    public long localBytes() {
        return localBytes.sum();
    }
}
