package io.nyala.exec.exchange;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.spill.Shelf;
import io.nyala.exec.spill.StoredBatch;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The batches that have come for one exchange node, or for the client. Every sender calls {@link #finish} once, and
 * any number of readers {@link #poll}.
 */
public final class Inbox implements BatchSink {
    public static final long CAPACITY_BYTES = 2 << 20;
    // So that batches without columns, too, fill the inbox.
    private static final long BATCH_OVERHEAD_BYTES = 256;
    private static final CompletableFuture<?> NOW = CompletableFuture.completedFuture(null);

    /** A batch that waits: how to read it, and how to free it. */
    private record Kept(long bytes, Supplier<Batch> reader, Runnable freer) {}

    private final long capacity;
    private final Function<Batch, Kept> keeper;
    private final Queue<Kept> batches = new ArrayDeque<>();
    private final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();
    private CompletableFuture<@Nullable Void> arrival = new CompletableFuture<>();
    private CompletableFuture<@Nullable Void> room = new CompletableFuture<>();
    private long bytes;
    private int senders;
    private boolean open = true;

    public Inbox(int senders, MemoryAccount memory) {
        this(senders, CAPACITY_BYTES, batch -> {
            long size = batch.retainedBytes() + BATCH_OVERHEAD_BYTES;
            memory.reserve(size);
            return new Kept(size, () -> batch, () -> memory.release(size));
        });
    }

    /** An inbox for one sender, which may run far ahead of the readers since the batches can spill. */
    public static Inbox spooling(Shelf shelf, long capacity) {
        return new Inbox(1, capacity, batch -> {
            StoredBatch stored = shelf.store(batch);
            return new Kept(stored.bytes(), stored::read, stored::discard);
        });
    }

    private Inbox(int senders, long capacity, Function<Batch, Kept> keeper) {
        this.senders = senders;
        this.capacity = capacity;
        this.keeper = keeper;
    }

    /** Throws if the query is over its memory limit. */
    @Override
    public void send(Batch batch) {
        CompletableFuture<?> waiting;
        synchronized (this) {
            if (!open) {
                return;
            }
            Kept kept = keeper.apply(batch);
            bytes += kept.bytes();
            batches.add(kept);
            waiting = arrival;
            arrival = new CompletableFuture<>();
        }
        waiting.complete(null);
    }

    @Override
    public synchronized CompletableFuture<?> ready() {
        return bytes < capacity ? NOW : room;
    }

    @Override
    public void finish() {
        CompletableFuture<?> waiting;
        synchronized (this) {
            if (--senders > 0) {
                return;
            }
            waiting = arrival;
        }
        waiting.complete(null);
    }

    @Override
    public synchronized boolean isClosed() {
        return !open;
    }

    /** The next batch, which the caller may keep. It has finished when all senders have, or when it was closed. */
    public Poll poll() {
        Kept batch;
        CompletableFuture<?> waiting = NOW;
        synchronized (this) {
            batch = batches.poll();
            if (batch == null) {
                return senders <= 0 || !open ? Poll.FINISHED : new Poll.Blocked(arrival);
            }
            bytes -= batch.bytes();
            if (bytes < capacity) {
                waiting = room;
                room = new CompletableFuture<>();
            }
        }
        Batch rows = batch.reader().get();
        batch.freer().run();
        waiting.complete(null);
        return new Poll.Rows(rows);
    }

    /** Drops what has come and what will. Whoever closes an inbox for a failure must tell its readers so first. */
    public void close() {
        List<CompletableFuture<?>> waiting;
        synchronized (this) {
            open = false;
            batches.forEach(batch -> batch.freer().run());
            bytes = 0;
            batches.clear();
            waiting = List.of(arrival, room, closed);
        }
        waiting.forEach(future -> future.complete(null));
    }

    /** Completes on {@link #close}, so that a transport can tell remote senders to stop. */
    public CompletableFuture<?> whenClosed() {
        return closed;
    }
}
