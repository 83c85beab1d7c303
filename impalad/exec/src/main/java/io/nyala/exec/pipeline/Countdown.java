package io.nyala.exec.pipeline;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts the drivers that work on one shared thing, so that the last to finish can complete it. */
public final class Countdown {
    private final AtomicInteger unfinished = new AtomicInteger();

    /** Every driver joins before any of them runs. */
    public void join() {
        unfinished.incrementAndGet();
    }

    /** True for the last driver, which then sees all that the others wrote. */
    public boolean finish() {
        return unfinished.decrementAndGet() == 0;
    }
}
