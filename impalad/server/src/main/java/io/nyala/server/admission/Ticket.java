package io.nyala.server.admission;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A query's way through admission. Any thread may read it. */
public final class Ticket {
    final Request request;
    final CompletableFuture<Grant> outcome = new CompletableFuture<>();
    final long arrivalMillis = System.currentTimeMillis();

    /** What it waits for, and later queries must leave to it. */
    List<String> claims = List.of();

    private final long arrival = System.nanoTime();
    private volatile Pool pool;
    private volatile String obstacle = "";
    private volatile Duration waited = Duration.ZERO;

    Ticket(Request request) {
        this.request = request;
        pool = request.pool().get();
    }

    public Pool pool() {
        return pool;
    }

    void follow(Pool latest) {
        pool = latest;
    }

    void waitFor(String reason) {
        obstacle = reason;
        waited = Duration.ofNanos(System.nanoTime() - arrival);
    }

    public String obstacle() {
        return obstacle;
    }

    public Duration waited() {
        return waited;
    }

    /** Why it waits, if it does. */
    public Optional<String> reasonForWaiting() {
        return outcome.isDone() ? Optional.empty() : Optional.of("Queued in the pool " + pool.name() + ": " + obstacle);
    }
}
