package io.nyala.server.admission;

import io.nyala.columns.memory.MemoryTracker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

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

    Pool pool() {
        return pool;
    }

    void follow(Pool latest) {
        pool = latest;
    }

    void waitFor(String reason) {
        obstacle = reason;
        waited = Duration.ofNanos(System.nanoTime() - arrival);
    }

    String obstacle() {
        return obstacle;
    }

    Duration waited() {
        return waited;
    }

    /** Why it waits, if it does. */
    public Optional<String> reasonForWaiting() {
        return outcome.isDone() ? Optional.empty() : Optional.of("Queued in the pool " + pool.name() + ": " + obstacle);
    }

    /** For the profile. */
    public List<String> describe() {
        List<String> lines = new ArrayList<>(List.of("Admission", "  Pool: " + pool.name()));
        if (outcome.state() == Future.State.SUCCESS) {
            lines.add("  Executor group: " + outcome.resultNow().group().name());
            lines.add("  Memory admitted on each host: "
                    + MemoryTracker.format(outcome.resultNow().hostMemory()));
        }
        if (!obstacle.isEmpty()) {
            lines.add("  %s for %d ms: %s"
                    .formatted(outcome.isDone() ? "Was queued" : "Queued", waited.toMillis(), obstacle));
        }
        return lines;
    }
}
