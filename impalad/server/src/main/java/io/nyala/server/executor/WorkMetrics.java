package io.nyala.server.executor;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.proto.PlanProto.NodeProfile;
import io.nyala.server.profile.Counters;
import java.util.List;
import java.util.Map;

/** What this host has done for queries. A query's share is counted when it ends, so the operators count nothing twice. */
final class WorkMetrics {
    private final Map<String, Counter> byProfileCounter;
    private final Counter busySeconds;

    WorkMetrics(MeterRegistry registry) {
        byProfileCounter = Map.of(
                Counters.READ_BYTES, registry.counter("scan.read.bytes"),
                Counters.LOCAL_READ_BYTES, registry.counter("scan.local.bytes"),
                Counters.ROWS_READ, registry.counter("scan.rows"),
                Counters.RANGES_OPENED, registry.counter("scan.ranges"),
                Counters.STORE_REQUESTS, registry.counter("store.requests"),
                Counters.STORE_RETRIES, registry.counter("store.retries"),
                Counters.SPILLED_BYTES, registry.counter("scratch.spilled.bytes"),
                Counters.SENT_BYTES, registry.counter("exchange.sent.bytes"),
                Counters.WRITTEN_BYTES, registry.counter("write.bytes"));
        busySeconds = registry.counter("executor.busy.seconds");
    }

    void add(List<NodeProfile> nodes) {
        byProfileCounter.forEach((name, counter) -> counter.increment((double) Counters.total(nodes, name)));
        nodes.forEach(node -> busySeconds.increment((double) node.getBusyNanos() / 1e9));
    }
}
