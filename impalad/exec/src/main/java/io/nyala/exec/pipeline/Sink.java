package io.nyala.exec.pipeline;

import io.nyala.columns.Batch;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The end of a pipeline, for one driver. */
public interface Sink {
    /** Takes a borrowed batch with at least one row. */
    void push(Batch input);

    /** There is no more input. It is not called when the driver fails or is stopped. */
    void finish();

    /** What to wait for before the next {@link #push}, if anything. */
    default @Nullable CompletableFuture<?> backPressure() {
        return null;
    }

    /** Whether nobody wants more rows. */
    default boolean isSatisfied() {
        return false;
    }
}
