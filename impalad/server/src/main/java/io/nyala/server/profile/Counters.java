package io.nyala.server.profile;

import io.nyala.proto.PlanProto.NodeProfile;
import java.util.List;

/** The names of the operators' counters that the coordinator makes sense of. */
public final class Counters {
    public static final String READ_BYTES = "ReadBytes";
    public static final String LOCAL_READ_BYTES = "LocalReadBytes";
    public static final String CACHED_BYTES = "DataCacheHitBytes";
    public static final String STORE_REQUESTS = "StoreRequests";
    public static final String STORE_RETRIES = "StoreRetries";
    public static final String ROWS_READ = "RowsRead";
    public static final String RANGES_OPENED = "FileRangesOpened";
    public static final String RANGE_BYTES = "RangeBytes";
    public static final String RANGE_DONE_BYTES = "RangeDoneBytes";
    public static final String SPILLED_BYTES = "SpilledBytes";
    public static final String SENT_BYTES = "SentBytes";
    public static final String WRITTEN_BYTES = "WrittenBytes";

    private Counters() {}

    public static long total(List<NodeProfile> nodes, String counter) {
        long total = 0;
        for (NodeProfile node : nodes) {
            total += node.getCountersOrDefault(counter, 0);
        }
        return total;
    }
}
