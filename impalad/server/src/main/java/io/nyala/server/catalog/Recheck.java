package io.nyala.server.catalog;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has a cached answer fetched again when it is used and no longer young, for the changes that nobody announces: those
 * of a metastore without a log, and those that even Hive logs no event for. An outage leaves the old answer in use.
 */
final class Recheck {
    private static final Logger log = LoggerFactory.getLogger(Recheck.class);
    private static final Duration MAX_AGE = Duration.ofSeconds(5);
    /** The most by which a metastore or catalogd that hangs delays a statement. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Duration maxAge;
    private long startedNanos = System.nanoTime();
    private CountDownLatch finished = new CountDownLatch(0);

    Recheck() {
        this(MAX_AGE);
    }

    Recheck(Duration maxAge) {
        this.maxAge = maxAge;
    }

    void ifDue(Runnable fetch) {
        CountDownLatch awaited;
        long deadline;
        synchronized (this) {
            if (finished.getCount() == 0 && System.nanoTime() - startedNanos > maxAge.toNanos()) {
                startedNanos = System.nanoTime();
                finished = start(fetch);
            }
            awaited = finished;
            deadline = startedNanos + PATIENCE.toNanos();
        }
        try {
            var _ = awaited.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static CountDownLatch start(Runnable fetch) {
        CountDownLatch done = new CountDownLatch(1);
        Thread.startVirtualThread(() -> {
            try {
                fetch.run();
            } catch (RuntimeException e) {
                log.debug("Keeping a cached answer of the catalog", e);
            } finally {
                done.countDown();
            }
        });
        return done;
    }
}
