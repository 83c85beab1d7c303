package io.nyala.exec.exchange;

import io.nyala.columns.Batch;
import java.util.concurrent.CompletableFuture;

/** One fragment instance's way to one receiver. Any thread may call it, and no call blocks. */
public interface BatchSink {
    /** Takes a batch of flat vectors that nobody writes again. It does so even when it is not ready. */
    void send(Batch batch);

    /** Completes when there is room for more, or the receiver has closed. Senders wait for it between batches. */
    CompletableFuture<?> ready();

    /** Called once, after the last batch, and only if the sender has not failed. */
    void finish();

    /** Whether the receiver wants no more rows. What is sent then is dropped. */
    boolean isClosed();
}
