package io.nyala.exec.exchange;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.pipeline.Poll;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The batches that have come for one exchange node, or for the client. Every sender calls {@link #finish} once, and
 * any number of readers {@link #poll}.
 */
public final class Inbox implements BatchSink {
    private static final long CAPACITY_BYTES = 2 << 20;
    // So that batches without columns, too, fill the inbox.
    private static final long BATCH_OVERHEAD_BYTES = 256;
    private static final CompletableFuture<?> NOW = CompletableFuture.completedFuture(null);

    private final long capacity;
    private final MemoryAccount memory;
    private final Queue<Batch> batches = new ArrayDeque<>();
    private final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();
    private CompletableFuture<@Nullable Void> arrival = new CompletableFuture<>();
    private CompletableFuture<@Nullable Void> room = new CompletableFuture<>();
    private long bytes;
    private int senders;
    private boolean open = true;

    public Inbox(int senders, MemoryAccount memory) {
        this(senders, CAPACITY_BYTES, memory);
    }

    /** An inbox for one sender, which it never holds back. */
    public static Inbox unbounded(MemoryAccount memory) {
        return new Inbox(1, Long.MAX_VALUE, memory);
    }

    private Inbox(int senders, long capacity, MemoryAccount memory) {
        this.capacity = capacity;
        this.senders = senders;
        this.memory = memory;
    }

    /** Throws if the query is over its memory limit. */
    @Override
    public void send(Batch batch) {
        CompletableFuture<?> waiting;
        synchronized (this) {
            if (!open) {
                return;
            }
            memory.reserve(sizeOf(batch));
            bytes += sizeOf(batch);
            batches.add(batch);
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
        Batch batch;
        CompletableFuture<?> waiting = NOW;
        synchronized (this) {
            batch = batches.poll();
            if (batch == null) {
                return senders <= 0 || !open ? Poll.FINISHED : new Poll.Blocked(arrival);
            }
            memory.release(sizeOf(batch));
            bytes -= sizeOf(batch);
            if (bytes < capacity) {
                waiting = room;
                room = new CompletableFuture<>();
            }
        }
        waiting.complete(null);
        return new Poll.Rows(batch);
    }

    /** Drops what has come and what will. Whoever closes an inbox for a failure must tell its readers so first. */
    public void close() {
        List<CompletableFuture<?>> waiting;
        synchronized (this) {
            open = false;
            memory.release(bytes);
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

    private static long sizeOf(Batch batch) {
        return batch.retainedBytes() + BATCH_OVERHEAD_BYTES;
    }
}
