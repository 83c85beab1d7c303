package io.nyala.server.coordinator;

import io.nyala.daemon.rpc.Channels;
import io.nyala.exec.exchange.BatchSink;
import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.log.QueryTag;
import io.nyala.proto.ExecutorProto.Assignment;
import io.nyala.proto.ExecutorProto.Backend;
import io.nyala.proto.ExecutorProto.CoordinatorMessage;
import io.nyala.proto.ExecutorProto.FilterUpdate;
import io.nyala.proto.PlanProto.ScanRange;
import io.nyala.proto.PlanProto.ScanRanges;
import io.nyala.server.executor.Liveness;
import io.nyala.server.executor.LocalExecutor;
import io.nyala.server.executor.QueryShare;
import io.nyala.server.membership.Backends;
import io.nyala.server.membership.Membership;
import io.nyala.server.profile.HostProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt at a query, on all of its hosts. The first outcome wins, and stops every host. */
final class Execution implements QueryShare.Listener {
    /** Stopping takes locks and makes calls that the thread that ends a query, often a worker, should not wait for. */
    static final Executor STOPPER =
            task -> Thread.ofVirtual().name("query-stop").start(task);

    private final List<Backend> hosts;
    private final Membership membership;
    private final QueryShare localShare;
    private final List<ExecutorLink> links;
    private final FilterMerger filters;
    private final CompletableFuture<@Nullable Void> outcome = new CompletableFuture<>();
    private final CompletableFuture<?> released;
    private final long scanBytes;
    private final long sharedAt;

    Execution(List<Assignment> assignments, LocalExecutor localExecutor, Liveness liveness, Membership membership) {
        Assignment own = assignments.get(assignments.getFirst().getCoordinator());
        this.membership = membership;
        hosts = own.getHostsList();
        filters = new FilterMerger(own);
        scanBytes = scanBytes(assignments);
        sharedAt = System.nanoTime();
        localShare = new QueryShare(localExecutor, own, this);
        links = assignments.stream()
                .filter(assignment -> assignment.getSelf() != own.getSelf())
                .map(assignment -> new ExecutorLink(assignment, this, liveness))
                .toList();
        released = outcome.exceptionally(_ -> null)
                .thenComposeAsync(_ -> localShare.tag().call(this::stopAll), STOPPER);
    }

    private static long scanBytes(List<Assignment> assignments) {
        long bytes = 0;
        for (Assignment assignment : assignments) {
            for (ScanRanges ranges : assignment.getScanRangesMap().values()) {
                for (ScanRange range : ranges.getRangesList()) {
                    bytes += Math.max(1, range.getLength());
                }
            }
        }
        return bytes;
    }

    /** Of all scan ranges, counted as the hosts count their progress. */
    long scanBytes() {
        return scanBytes;
    }

    void start(Channels channels, BatchSink result) {
        try {
            links.forEach(link -> link.start(channels));
            localShare.start(result);
        } catch (RuntimeException | Error e) {
            failed(NyalaException.from(e), OptionalInt.empty());
        }
    }

    /** Complete it to end the query. A failure is always a {@link NyalaException}. */
    CompletableFuture<@Nullable Void> outcome() {
        return outcome;
    }

    /** Completes when every host has freed its share and sent its last report, or is lost. */
    CompletableFuture<?> released() {
        return released;
    }

    List<HostProfile> profiles() {
        return Stream.concat(
                        Stream.of(new HostProfile(Backends.name(membership.self()), sharedAt, localShare.report())),
                        links.stream().map(ExecutorLink::profile))
                .toList();
    }

    @Override
    public void filterBuilt(int filterId, RuntimeFilter part) {
        try {
            filters.add(filterId, part).ifPresent(whole -> distribute(filterId, whole));
        } catch (RuntimeException | Error e) {
            // The fault is here, so the host that sent the part must not be taken for lost.
            failed(NyalaException.from(e), OptionalInt.empty());
        }
    }

    private void distribute(int filterId, RuntimeFilter whole) {
        if (!links.isEmpty()) {
            CoordinatorMessage message = CoordinatorMessage.newBuilder()
                    .setFilter(FilterUpdate.newBuilder().setFilterId(filterId).setSummary(whole.toProto()))
                    .build();
            links.forEach(link -> link.send(message));
        }
        localShare.deliverFilter(filterId, whole);
    }

    @Override
    public void failed(NyalaException failure, OptionalInt unreachableHost) {
        // Before the failure is known, so that a retry cannot pick the same host.
        try (QueryTag.Scope _ = localShare.tag().enter()) {
            unreachableHost.ifPresent(host -> membership.blacklist(hosts.get(host)));
        }
        outcome.completeExceptionally(failure);
    }

    private CompletableFuture<Void> stopAll() {
        List<CompletableFuture<?>> stops = new ArrayList<>();
        links.forEach(link -> stops.add(link.stop()));
        stops.add(localShare.stop());
        return CompletableFuture.allOf(stops.toArray(CompletableFuture<?>[]::new));
    }
}
