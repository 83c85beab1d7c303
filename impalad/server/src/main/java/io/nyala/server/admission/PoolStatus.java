package io.nyala.server.admission;

/** A pool's limits, and what the queries of all coordinators hold of them. */
public record PoolStatus(Pool pool, long running, long queued, long memory) {}
