package io.nyala.exec.pipeline;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A step in the middle of a pipeline, for one driver. After each {@link #push}, and after {@link #finish}, the driver
 * calls {@link #pull} until it gives nothing.
 */
public interface Operator {
    /** What {@link #pull} gives when there is more to do, and no row yet. */
    Batch NOTHING_YET = new Batch(new Vector[0], 0);

    /** Takes a batch with at least one row, which stays valid until {@link #pull} has given nothing. */
    void push(Batch input);

    /** The next output, borrowed until the next call. An empty batch means: there is more to do, ask again. */
    @Nullable
    Batch pull();

    /** What to wait for before the next {@link #pull}, after an empty batch. */
    default @Nullable CompletableFuture<?> blocker() {
        return null;
    }

    /** There is no more input. */
    default void finish() {}

    /** Whether more input would give no more output. It must then hold for the same operator of every driver. */
    default boolean isSatisfied() {
        return false;
    }

    /** Completes when another driver has satisfied it, if that can happen. */
    default @Nullable CompletableFuture<?> whenSatisfied() {
        return null;
    }
}
