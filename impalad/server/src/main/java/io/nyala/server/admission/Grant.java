package io.nyala.server.admission;

import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.server.membership.ExecutorGroup;

/**
 * The leave for a query to run.
 *
 * @param hostMemory what it counts for on each host of the group
 * @param poolMemory what it counts for in its pool
 * @param options within the pool's bounds
 */
public record Grant(String pool, ExecutorGroup group, long hostMemory, long poolMemory, ExecutionOptions options) {
    /** What queries cannot spill must fit in the part of a host's memory that spilling operators leave alone. */
    private static final double SHARE_FOR_LARGE_QUERIES = 0.35;

    private static final double SHARE_FOR_SMALL_QUERIES = 0.1;
    private static final double MAX_SHARE_OF_SMALL_QUERY = 0.01;

    /** The queue for the hosts' memory that it is in. Small queries have one of their own, so they never wait for large ones. */
    String lane() {
        return group.name() + (isSmall() ? "/small" : "/large");
    }

    /** What all queries of its lane may need on a host. */
    long roomOnHost() {
        return (long)
                ((isSmall() ? SHARE_FOR_SMALL_QUERIES : SHARE_FOR_LARGE_QUERIES) * (double) group.memoryPerHost());
    }

    private boolean isSmall() {
        return (double) hostMemory <= MAX_SHARE_OF_SMALL_QUERY * (double) group.memoryPerHost();
    }
}
