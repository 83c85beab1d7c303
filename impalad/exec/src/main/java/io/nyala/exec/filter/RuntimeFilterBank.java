package io.nyala.exec.filter;

import io.nyala.proto.PlanProto.RuntimeFilterSource;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** The runtime filters of one query on one host, by id. */
public final class RuntimeFilterBank {
    private final Map<Integer, CompletableFuture<RuntimeFilter>> filters = new ConcurrentHashMap<>();
    private final BiConsumer<Integer, RuntimeFilter> toCoordinator;

    /**
     * @param toCoordinator gets this host's part of each GLOBAL filter, on a worker thread, which it must not block. A
     *     join that is stopped early sends none
     */
    public RuntimeFilterBank(BiConsumer<Integer, RuntimeFilter> toCoordinator) {
        this.toCoordinator = toCoordinator;
    }

    /** Completes when the whole filter is known here, which for a GLOBAL one may be never. */
    public CompletableFuture<RuntimeFilter> filter(int id) {
        return filters.computeIfAbsent(id, _ -> new CompletableFuture<>());
    }

    /** Hands a whole filter to the scans that wait for it. */
    public void deliver(int id, RuntimeFilter filter) {
        filter(id).complete(filter);
    }

    /** Takes what a join on this host has built. */
    public void publish(RuntimeFilterSource source, RuntimeFilter filter) {
        if (source.getScope() == RuntimeFilterSource.Scope.LOCAL) {
            deliver(source.getId(), filter);
        } else {
            toCoordinator.accept(source.getId(), filter);
        }
    }
}
