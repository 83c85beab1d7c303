package io.nyala.server.coordinator;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.exchange.Inbox;
import io.nyala.proto.ExecutorProto.Backend;
import java.util.List;

/**
 * What a coordinator must know of a query besides its plan and the executors' options.
 *
 * @param executors those that share its scans
 * @param maxScanRangeLength in bytes; 0 leaves it to the scheduler
 */
public record QueryTerms(List<Backend> executors, long maxScanRangeLength, Limits limits, Spooling spooling) {
    /** 0 is no limit. */
    public record Limits(int seconds, long resultRows, long scanBytes) {
        public static final Limits NONE = new Limits(0, 0, 0);
    }

    /** How many bytes of rows may wait to be fetched: in memory, and in all. */
    public record Spooling(long memory, long total) {
        public static final Spooling OFF = new Spooling(MemoryTracker.UNLIMITED, Inbox.CAPACITY_BYTES);
    }

    public static QueryTerms on(List<Backend> executors) {
        return new QueryTerms(executors, 0, Limits.NONE, Spooling.OFF);
    }
}
