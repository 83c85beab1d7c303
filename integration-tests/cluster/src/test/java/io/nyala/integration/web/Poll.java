package io.nyala.integration.web;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for what a daemon or a browser does in its own time. */
final class Poll {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration INTERVAL = Duration.ofMillis(40);

    private Poll() {}

    /** @param complaint says what is the matter, if nothing is found in time */
    static <T> T forValue(Supplier<Optional<T>> look, Supplier<String> complaint) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < PATIENCE.toNanos()) {
            Optional<T> found = look.get();
            if (found.isPresent()) {
                return found.get();
            }
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
        throw new AssertionError(complaint.get());
    }

    static void until(BooleanSupplier condition) {
        var _ = forValue(() -> Optional.of(true).filter(_ -> condition.getAsBoolean()), () -> "it never came about");
    }
}
