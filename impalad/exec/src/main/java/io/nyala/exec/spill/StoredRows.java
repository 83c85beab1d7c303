package io.nyala.exec.spill;

import io.nyala.columns.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue of stored batches, and how much they hold. Any thread may call it. */
public final class StoredRows {
    private final Deque<StoredBatch> batches = new ArrayDeque<>();
    private long rows;
    private long bytes;
    private long largestBatchBytes;

    public synchronized void add(StoredBatch batch) {
        batches.addLast(batch);
        rows += batch.size();
        bytes += batch.bytes();
        largestBatchBytes = Math.max(largestBatchBytes, batch.bytes());
    }

    /** Takes the oldest out of the queue, and leaves it on its shelf. */
    public synchronized @Nullable StoredBatch poll() {
        StoredBatch batch = batches.pollFirst();
        if (batch != null) {
            rows -= batch.size();
            bytes -= batch.bytes();
        }
        return batch;
    }

    /** Takes the oldest batch for good. */
    public @Nullable Batch take() {
        StoredBatch batch = poll();
        return batch == null ? null : batch.take();
    }

    public synchronized List<StoredBatch> toList() {
        return List.copyOf(batches);
    }

    public synchronized long rows() {
        return rows;
    }

    public synchronized long bytes() {
        return bytes;
    }

    /** Of all that have been added. */
    public synchronized long largestBatchBytes() {
        return largestBatchBytes;
    }

    public void discard() {
        for (StoredBatch batch = poll(); batch != null; batch = poll()) {
            batch.discard();
        }
    }
}
