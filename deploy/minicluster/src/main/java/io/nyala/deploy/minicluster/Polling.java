package io.nyala.deploy.minicluster;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;

/** Waits for something about another process. */
public final class Polling {
    private static final Duration INTERVAL = Duration.ofMillis(50);

    @FunctionalInterface
    public interface Condition {
        boolean holds() throws IOException;
    }

    private Polling() {}

    /** Returns whether the condition came to hold within the limit. */
    public static boolean until(Duration limit, Condition condition) throws IOException {
        long start = System.nanoTime();
        while (!condition.holds()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            try {
                Thread.sleep(INTERVAL);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting");
            }
        }
        return true;
    }
}
