package io.nyala.server.client;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** When a client last called about something. A call that waits says so again while it does. */
final class Activity {
    private volatile long lastNanos = System.nanoTime();

    void note() {
        lastNanos = System.nanoTime();
    }

    long lastNanos() {
        return lastNanos;
    }

    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastNanos);
    }

    /** Never if the limit is 0. */
    boolean isIdleFor(int seconds) {
        return seconds > 0 && System.nanoTime() - lastNanos > TimeUnit.SECONDS.toNanos(seconds);
    }
}
