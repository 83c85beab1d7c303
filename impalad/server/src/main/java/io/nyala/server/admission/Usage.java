package io.nyala.server.admission;

import io.nyala.proto.ControlProto.AdmissionUsage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/** What the queries of all coordinators hold and wait for. It is not thread-safe. */
final class Usage {
    private final Map<String, AdmissionUsage> others = new HashMap<>();
    private final AdmissionUsage.Builder own = AdmissionUsage.newBuilder();

    AdmissionUsage own() {
        return own.build();
    }

    /** Those of the other coordinators, by their names. */
    Map<String, AdmissionUsage> others() {
        return others;
    }

    /** The sign is 1 for a query that starts, and -1 for one that has ended. */
    void countRunning(Grant grant, int sign) {
        AdmissionUsage.Pool pool = ownPool(grant.pool());
        put(
                grant.pool(),
                pool.toBuilder()
                        .setRunning(pool.getRunning() + sign)
                        .setMemory(pool.getMemory() + sign * grant.poolMemory())
                        .build());
        String lane = grant.lane();
        long memory = own.getHostMemoryOrDefault(lane, 0) + sign * grant.hostMemory();
        if (memory == 0) {
            own.removeHostMemory(lane);
        } else {
            own.putHostMemory(lane, memory);
        }
    }

    void countQueued(String name, int sign) {
        put(
                name,
                ownPool(name).toBuilder()
                        .setQueued(ownPool(name).getQueued() + sign)
                        .build());
    }

    /** Those in which a query of any coordinator runs or waits. */
    Set<String> poolNames() {
        Set<String> names = new HashSet<>(own.getPoolsMap().keySet());
        others.values().forEach(other -> names.addAll(other.getPoolsMap().keySet()));
        return names;
    }

    long inPool(String name, ToLongFunction<AdmissionUsage.Pool> figure) {
        return figure.applyAsLong(ownPool(name))
                + others.values().stream()
                        .mapToLong(other -> figure.applyAsLong(
                                other.getPoolsOrDefault(name, AdmissionUsage.Pool.getDefaultInstance())))
                        .sum();
    }

    /** Whether a query of another coordinator has claimed this since before that time. */
    boolean isClaimedElsewhere(String claim, long millis) {
        return others.values().stream().anyMatch(other -> other.getWaitingSinceOrDefault(claim, millis) < millis);
    }

    long onEachHostOf(String lane) {
        return own.getHostMemoryOrDefault(lane, 0)
                + others.values().stream()
                        .mapToLong(other -> other.getHostMemoryOrDefault(lane, 0))
                        .sum();
    }

    private AdmissionUsage.Pool ownPool(String name) {
        return own.getPoolsOrDefault(name, AdmissionUsage.Pool.getDefaultInstance());
    }

    private void put(String name, AdmissionUsage.Pool pool) {
        if (pool.equals(AdmissionUsage.Pool.getDefaultInstance())) {
            own.removePools(name);
        } else {
            own.putPools(name, pool);
        }
    }
}
