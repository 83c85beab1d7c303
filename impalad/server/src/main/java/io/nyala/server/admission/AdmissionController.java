package io.nyala.server.admission;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.ControlProto.AdmissionUsage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One coordinator's queue of queries. Any thread may call it. */
public final class AdmissionController {

    private static final Duration REVIEW_INTERVAL = Duration.ofMillis(100);

    /** How much earlier another coordinator's query must have come to go first. Less would make all go in lockstep. */
    private static final long HEAD_START_MILLIS = 1000;

    private final Usage usage = new Usage();
    private final List<Ticket> queue = new ArrayList<>();
    private final Counter queuedCount;
    private final Counter rejectedCount;
    private final Counter timedOutCount;
    private int running;

    public AdmissionController(MeterRegistry metrics) {
        queuedCount = metrics.counter("admission.queued");
        rejectedCount = metrics.counter("admission.rejected");
        timedOutCount = metrics.counter("admission.timed.out");
        Gauge.builder("admission.queries.waiting", queue::size).register(metrics);
        Gauge.builder("admission.queries.running", () -> running).register(metrics);
        Gauge.builder("admission.queries.running.elsewhere", this::runningElsewhere)
                .register(metrics);
    }

    /** Admits the query, refuses it or queues it. Its ticket must be given to {@link #await}. */
    public synchronized Ticket enter(Request request) {
        Ticket ticket = new Ticket(request);
        Pool pool = ticket.pool();
        long queued = usage.inPool(pool.name(), AdmissionUsage.Pool::getQueued);
        queue.add(ticket);
        usage.countQueued(pool.name(), 1);
        review();
        if (!ticket.outcome.isDone() && pool.maxQueued() >= 0 && queued >= pool.maxQueued()) {
            reject(ticket, "its queue is full at %d, and %s".formatted(pool.maxQueued(), ticket.obstacle()));
        } else if (!ticket.outcome.isDone()) {
            queuedCount.increment();
        }
        return ticket;
    }

    /**
     * The grant, which must be released.
     *
     * @param check is run now and then during a wait, and may end it by throwing
     */
    public Grant await(Ticket ticket, Runnable check) throws InterruptedException {
        try {
            while (true) {
                try {
                    return ticket.outcome.get(REVIEW_INTERVAL.toNanos(), TimeUnit.NANOSECONDS);
                } catch (ExecutionException e) {
                    throw NyalaException.from(e);
                } catch (TimeoutException _) {
                    check.run();
                    // Pools, executors and clocks change without a word.
                    reviewIfFirst(ticket);
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            withdraw(ticket);
            throw e;
        }
    }

    public synchronized void release(Grant grant) {
        running--;
        usage.countRunning(grant, -1);
        review();
    }

    /** Of the pools that are declared or in use, by name. */
    public synchronized List<PoolStatus> statuses(Pools pools) {
        return pools.declaredAnd(usage.poolNames()).stream()
                .map(pool -> new PoolStatus(
                        pool,
                        usage.inPool(pool.name(), AdmissionUsage.Pool::getRunning),
                        usage.inPool(pool.name(), AdmissionUsage.Pool::getQueued),
                        usage.inPool(pool.name(), AdmissionUsage.Pool::getMemory)))
                .toList();
    }

    synchronized AdmissionUsage ownUsage() {
        Map<String, Long> waitingSince = new HashMap<>();
        queue.forEach(ticket -> ticket.claims.forEach(claim -> waitingSince.putIfAbsent(claim, ticket.arrivalMillis)));
        return usage.own().toBuilder().putAllWaitingSince(waitingSince).build();
    }

    /** Lets a change of what the other coordinators hold take effect. */
    synchronized void changeOthers(Consumer<Map<String, AdmissionUsage>> change) {
        change.accept(usage.others());
        review();
    }

    private synchronized int runningElsewhere() {
        return usage.others().values().stream()
                .flatMap(other -> other.getPoolsMap().values().stream())
                .mapToInt(AdmissionUsage.Pool::getRunning)
                .sum();
    }

    private synchronized void reviewIfFirst(Ticket ticket) {
        if (queue.indexOf(ticket) == 0) {
            review();
        }
    }

    private synchronized void withdraw(Ticket ticket) {
        if (ticket.outcome.state() == Future.State.SUCCESS) {
            release(ticket.outcome.resultNow());
        } else if (!ticket.outcome.isDone()) {
            fail(ticket, new NyalaException(ErrorCode.CANCELLED, "the statement was cancelled"));
            review();
        }
    }

    private void review() {
        Set<String> claims = new HashSet<>();
        for (Ticket ticket : List.copyOf(queue)) {
            try {
                Pool latest = ticket.request.pool().get();
                usage.countQueued(ticket.pool().name(), -1);
                usage.countQueued(latest.name(), 1);
                ticket.follow(latest);
                consider(
                        ticket,
                        latest,
                        claim -> claims.contains(claim)
                                || usage.isClaimedElsewhere(claim, ticket.arrivalMillis - HEAD_START_MILLIS));
                claims.addAll(ticket.claims);
            } catch (RuntimeException e) {
                fail(ticket, NyalaException.from(e));
            }
            if (!ticket.outcome.isDone()
                    && ticket.waited().compareTo(ticket.pool().queueTimeout()) >= 0) {
                timedOutCount.increment();
                fail(
                        ticket,
                        new NyalaException(
                                ErrorCode.ADMISSION_TIMEOUT,
                                "the query waited over %d ms in the pool %s: %s"
                                        .formatted(
                                                ticket.pool().queueTimeout().toMillis(),
                                                ticket.pool().name(),
                                                ticket.obstacle())));
            }
        }
    }

    private void consider(Ticket ticket, Pool pool, Predicate<String> isClaimed) {
        List<Grant> grants = ticket.request.groups().apply(pool.name()).stream()
                .map(group -> ticket.request.grantIn(pool, group))
                .toList();
        if (pool.maxRunning() == 0 || pool.maxMemory() == 0) {
            reject(ticket, "it is disabled by a limit of 0");
            return;
        }
        if (pool.maxMemory() > 0
                && !grants.isEmpty()
                && grants.stream().allMatch(grant -> grant.poolMemory() > pool.maxMemory())) {
            reject(
                    ticket,
                    "its memory limit comes to %s on all hosts, and the pool has %s"
                            .formatted(
                                    MemoryTracker.format(grants.getFirst().poolMemory()),
                                    MemoryTracker.format(pool.maxMemory())));
            return;
        }
        ticket.waitFor(ticket.obstacle());
        String obstacle = "no executor group of the pool has enough executors";
        boolean waitsForPool = false;
        for (Grant grant : grants) {
            Optional<String> ofPool = poolObstacle(pool, grant, isClaimed);
            Optional<String> any = ofPool.or(() -> hostObstacle(grant, isClaimed));
            if (any.isEmpty()) {
                admit(ticket, grant);
                return;
            }
            obstacle = any.get();
            waitsForPool |= ofPool.isPresent();
        }
        ticket.waitFor(obstacle);
        ticket.claims = waitsForPool
                ? List.of(pool.name())
                : grants.stream().map(Grant::lane).toList();
    }

    private Optional<String> poolObstacle(Pool pool, Grant grant, Predicate<String> isClaimed) {
        long queries = usage.inPool(pool.name(), AdmissionUsage.Pool::getRunning);
        long memory = usage.inPool(pool.name(), AdmissionUsage.Pool::getMemory);
        if (pool.maxRunning() > 0 && queries >= pool.maxRunning()) {
            return Optional.of(
                    "the number of running queries, %d, is at the limit of %d".formatted(queries, pool.maxRunning()));
        }
        if (pool.maxMemory() > 0 && memory + grant.poolMemory() > pool.maxMemory()) {
            return Optional.of("it needs %s of the pool's memory, and %s of %s are taken"
                    .formatted(
                            MemoryTracker.format(grant.poolMemory()),
                            MemoryTracker.format(memory),
                            MemoryTracker.format(pool.maxMemory())));
        }
        return isClaimed.test(pool.name()) ? Optional.of("earlier queries wait for the pool") : Optional.empty();
    }

    private Optional<String> hostObstacle(Grant grant, Predicate<String> isClaimed) {
        long room = grant.roomOnHost();
        long taken = usage.onEachHostOf(grant.lane());
        if (taken > 0 && taken + grant.hostMemory() > room) {
            return Optional.of("it needs %s on each host, and running queries need %s of the %s there is for that"
                    .formatted(
                            MemoryTracker.format(grant.hostMemory()),
                            MemoryTracker.format(taken),
                            MemoryTracker.format(room)));
        }
        return isClaimed.test(grant.lane())
                ? Optional.of("earlier queries wait for the hosts' memory")
                : Optional.empty();
    }

    private void admit(Ticket ticket, Grant grant) {
        leaveQueue(ticket);
        running++;
        usage.countRunning(grant, 1);
        ticket.outcome.complete(grant);
    }

    private void reject(Ticket ticket, String reason) {
        rejectedCount.increment();
        fail(
                ticket,
                new NyalaException(
                        ErrorCode.ADMISSION_REJECTED,
                        "the pool %s refuses the query: %s"
                                .formatted(ticket.pool().name(), reason)));
    }

    private void fail(Ticket ticket, NyalaException failure) {
        leaveQueue(ticket);
        ticket.outcome.completeExceptionally(failure);
    }

    private void leaveQueue(Ticket ticket) {
        queue.remove(ticket);
        ticket.claims = List.of();
        usage.countQueued(ticket.pool().name(), -1);
    }
}
