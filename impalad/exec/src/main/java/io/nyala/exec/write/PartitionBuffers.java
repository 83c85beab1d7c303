package io.nyala.exec.write;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.type.SqlType;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The rows that wait to be written, by partition. They wait for as long as the budget allows, so that files come out
 * few and large, however many partitions there are and in whatever order their rows come. Any thread may call it.
 */
final class PartitionBuffers {
    /** A buffer's objects, apart from its values. */
    private static final int OVERHEAD_PER_COLUMN = 256;

    /** Enough rows of a lone partition to start a file for. Thus only a write that needs several threads gets them. */
    private static final long FILE_START_BYTES = 32 << 20;

    /** Enough to wake a writer whose file is open. */
    private static final long FILE_CONTINUATION_BYTES = 512 << 10;

    /** What a writer is to do next. */
    sealed interface Task {}

    /** Write these rows, and then {@link #release} them. */
    record Buffer(List<Value> partition, BatchBuilder rows, MemoryTracker memory) implements Task {}

    record Wait(CompletableFuture<?> until) implements Task {}

    record Done() implements Task {}

    private final List<SqlType> types;
    private final long budget;
    private final MemoryTracker memory;
    private final Map<List<Value>, Buffer> waiting = new LinkedHashMap<>();
    private long waitingBytes;
    private int feeders;
    private @Nullable CompletableFuture<?> change;

    PartitionBuffers(List<SqlType> types, long budget, MemoryTracker parent) {
        this.types = types;
        this.budget = budget;
        memory = parent.child("the rows that wait to be written");
    }

    synchronized void addFeeder() {
        feeders++;
    }

    synchronized void finishFeeder() {
        feeders--;
        signal();
    }

    synchronized void add(List<Value> partition, Batch source, int[] rows, int from, int count) {
        long before = memory.used();
        waiting.computeIfAbsent(partition, this::newBuffer).rows().appendRows(source, rows, from, count);
        long grown = memory.used() - before;
        waitingBytes += grown;
        if (grown > 0) {
            signal();
        }
    }

    private Buffer newBuffer(List<Value> partition) {
        MemoryTracker account = memory.child("a partition's rows");
        account.reserve((long) OVERHEAD_PER_COLUMN * (types.size() + partition.size()));
        return new Buffer(partition, new BatchBuilder(types, account), account);
    }

    /** What to wait for before adding more, if anything. */
    synchronized @Nullable CompletableFuture<?> room() {
        return memory.used() > budget ? nextChange() : null;
    }

    /** The next task for a writer, which would rather go on with the partition of the file that it has open. */
    synchronized Task take(@Nullable List<Value> open) {
        Buffer chosen = choose(open == null ? null : waiting.get(open));
        if (chosen == null) {
            return feeders == 0 ? new Done() : new Wait(nextChange());
        }
        waiting.remove(chosen.partition());
        waitingBytes -= chosen.memory().used();
        return chosen;
    }

    private @Nullable Buffer choose(@Nullable Buffer own) {
        boolean pressed = waitingBytes > budget / 2;
        if (own != null && (feeders == 0 || pressed || own.memory().used() >= FILE_CONTINUATION_BYTES)) {
            return own;
        }
        if (feeders == 0) {
            return waiting.isEmpty() ? null : waiting.values().iterator().next();
        }
        return pressed || (waiting.size() == 1 && waitingBytes >= FILE_START_BYTES)
                ? Collections.max(
                        waiting.values(),
                        Comparator.comparingLong(buffer -> buffer.memory().used()))
                : null;
    }

    synchronized void release(Buffer written) {
        written.memory().close();
        signal();
    }

    private CompletableFuture<?> nextChange() {
        if (change == null) {
            change = new CompletableFuture<>();
        }
        return change;
    }

    private void signal() {
        CompletableFuture<?> awaited = change;
        change = null;
        if (awaited != null) {
            awaited.complete(null);
        }
    }
}
