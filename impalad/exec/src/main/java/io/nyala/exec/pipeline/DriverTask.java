package io.nyala.exec.pipeline;

import io.nyala.metadata.log.QueryTag;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A driver's life on the worker pool: it waits, runs a time slice, queues again, and in the end closes, once. */
public final class DriverTask {
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final WorkerPool pool;
    private final AtomicLong busyNanos;
    /** Runs under the log's tag of the thread that made the task, which is set once for a slice. */
    private final Runnable slice = QueryTag.carry(this::runSlice);

    private final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
    // Dropped at the end, so that the operators' memory goes while the fragment lives on.
    private @Nullable Driver driver;
    private volatile boolean stopped;
    private boolean waiting = true;
    private boolean isQueued;
    private @Nullable Thread runner;

    /** @param busyNanos the time on the workers so far, of all drivers of the fragment */
    public DriverTask(Driver driver, WorkerPool pool, AtomicLong busyNanos) {
        this.busyNanos = busyNanos;
        this.driver = driver;
        this.pool = pool;
    }

    /** Completes after the driver was closed: normally if it finished or was stopped, otherwise with its failure. */
    public CompletableFuture<?> done() {
        return done;
    }

    /** Runs the driver when {@code event} has completed. */
    public void resumeAfter(CompletableFuture<?> event) {
        var _ = event.whenComplete((_, _) -> wake());
    }

    /** Ends the driver soon, without finishing its sink. A function that sleeps is interrupted. */
    public synchronized void stop() {
        stopped = true;
        if (runner != null) {
            runner.interrupt();
        }
        if (waiting || isQueued) {
            queue();
        }
    }

    private synchronized void wake() {
        if (waiting) {
            queue();
        }
    }

    /** A stopped driver has only its memory to free, so it gets a turn at once, even if it has a later one. */
    private void queue() {
        waiting = false;
        isQueued = true;
        pool.execute(slice, stopped ? 0 : busyNanos.get());
    }

    private synchronized boolean takeTurn() {
        boolean wasQueued = isQueued;
        isQueued = false;
        return wasQueued;
    }

    private void runSlice() {
        if (!takeTurn()) {
            return;
        }
        Driver current = Objects.requireNonNull(driver);
        Throwable failure = null;
        try {
            CompletableFuture<?> next = runInterruptibly(current);
            if (next != null && park()) {
                resumeAfter(next);
                return;
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
        end(current, failure);
    }

    private @Nullable CompletableFuture<?> runInterruptibly(Driver current) {
        setRunner(Thread.currentThread());
        long start = System.nanoTime();
        try {
            return stopped ? null : current.run(start + SLICE_NANOS, () -> stopped);
        } finally {
            busyNanos.addAndGet(System.nanoTime() - start);
            setRunner(null);
            // An interrupt meant for this driver must not reach the next one.
            var _ = Thread.interrupted();
        }
    }

    private synchronized void setRunner(@Nullable Thread thread) {
        runner = thread;
    }

    private synchronized boolean park() {
        waiting = !stopped;
        return waiting;
    }

    private void end(Driver current, @Nullable Throwable failure) {
        driver = null;
        try {
            current.close();
        } catch (Throwable thrown) {
            failure = failure == null ? thrown : failure;
        }
        if (failure == null) {
            done.complete(null);
        } else {
            done.completeExceptionally(failure);
        }
    }
}
