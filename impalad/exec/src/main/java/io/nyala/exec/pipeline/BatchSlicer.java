package io.nyala.exec.pipeline;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import org.jspecify.annotations.Nullable;

/** Hands out the rows of a batch of any size as batches of the usual size. */
public final class BatchSlicer {
    private final Batch whole;
    private final int batchSize;
    private final BatchSelector selector;
    private int[] rows = new int[0];
    private int next;

    public BatchSlicer(Batch whole, int batchSize) {
        this.whole = whole;
        this.batchSize = batchSize;
        selector = new BatchSelector(whole.width());
    }

    /** Nothing when all rows are out. */
    public @Nullable Batch next() {
        int count = Math.min(batchSize, whole.size() - next);
        if (count == 0) {
            return null;
        }
        rows = Positions.range(rows, next, count);
        next += count;
        return count == whole.size() ? whole : selector.select(whole, rows, count);
    }
}
