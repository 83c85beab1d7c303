package io.nyala.exec.pipeline;

import io.nyala.columns.Batch;
import java.util.concurrent.CompletableFuture;

/** What a {@link Source} has to say when it is asked for rows. */
public sealed interface Poll {
    Poll FINISHED = new Finished();

    /** Did some work that gave no rows. Ask again, unless the time slice is over. */
    Poll AGAIN = new Blocked(CompletableFuture.completedFuture(null));

    /** A batch, which may be empty, borrowed until the next poll. */
    record Rows(Batch batch) implements Poll {}

    /** Ask again when the future has completed, in whichever way. */
    record Blocked(CompletableFuture<?> until) implements Poll {}

    record Finished() implements Poll {}
}
