package io.nyala.exec.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Drivers that wait for nothing but one another, run a step at a time on the caller's thread. */
public final class InlineDrivers {
    private static final long STEP_NANOS = 2_000_000;

    private record Waiting(Driver driver, CompletableFuture<?> until) {}

    private final List<Waiting> unfinished = new ArrayList<>();

    public void add(Driver driver, CompletableFuture<?> start) {
        unfinished.add(new Waiting(driver, start));
    }

    public boolean isFinished() {
        return unfinished.isEmpty();
    }

    /** Runs the first driver that can, for a short while. */
    public void step() {
        for (int i = 0; i < unfinished.size(); i++) {
            Driver driver = unfinished.get(i).driver();
            if (unfinished.get(i).until().isDone()) {
                CompletableFuture<?> next = driver.run(System.nanoTime() + STEP_NANOS, () -> false);
                if (next == null) {
                    unfinished.remove(i);
                    driver.close();
                } else {
                    unfinished.set(i, new Waiting(driver, next));
                }
                return;
            }
        }
        throw new IllegalStateException("all drivers wait");
    }
}
