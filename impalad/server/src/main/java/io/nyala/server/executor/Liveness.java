package io.nyala.server.executor;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Paces the messages of Execute streams, and notices a peer that has fallen silent. */
public final class Liveness implements AutoCloseable {
    private static final int BEATS_PER_TIMEOUT = 10;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("query-liveness").daemon().factory());
    private final Set<Watch> watches = ConcurrentHashMap.newKeySet();

    /** One end of a stream. Neither method may block. */
    public interface Watcher {
        /** It is time to write to the peer. */
        void beat();

        /** Nothing was heard for the whole timeout. */
        void peerIsSilent();
    }

    public Liveness(Duration timeout) {
        // Beats are counted, not time, so that a pause of this process is not blamed on its peers.
        long period = timeout.toNanos() / BEATS_PER_TIMEOUT;
        var _ = timer.scheduleWithFixedDelay(this::tickAll, period, period, TimeUnit.NANOSECONDS);
    }

    private void tickAll() {
        try {
            watches.forEach(Watch::tick);
        } catch (OutOfMemoryError _) {
            // A periodic task that throws is never run again, and the heap is full only until its query has failed.
        }
    }

    public Watch watch(Watcher watcher) {
        return new Watch(watcher);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    /** The watch over one stream. */
    public final class Watch {
        private final Watcher watcher;
        private final AtomicInteger silentBeats = new AtomicInteger();

        private Watch(Watcher watcher) {
            this.watcher = watcher;
        }

        public void start() {
            watches.add(this);
        }

        public void heard() {
            silentBeats.set(0);
        }

        public void stop() {
            watches.remove(this);
        }

        /** On a thread of its own, so that one stream's trouble cannot stop the timer. */
        private void tick() {
            boolean silent = silentBeats.incrementAndGet() > BEATS_PER_TIMEOUT;
            Thread.ofVirtual().name("query-liveness").start(silent ? watcher::peerIsSilent : watcher::beat);
        }
    }
}
