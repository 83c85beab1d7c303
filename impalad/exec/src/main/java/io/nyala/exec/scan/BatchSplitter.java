package io.nyala.exec.scan;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.Vector;

/** Cuts a batch into parts, for queries that ask for smaller batches than files are decoded in. */
final class BatchSplitter {
    private final BatchSelector selector;
    private final int[] rows;
    private Batch whole = new Batch(new Vector[0], 0);
    private int taken;

    BatchSplitter(int width, int maxRows) {
        selector = new BatchSelector(width);
        rows = new int[Math.min(maxRows, Batch.DEFAULT_SIZE)];
    }

    /** The first part, which mostly is all. The batch must stay valid until the last part is done with. */
    Batch first(Batch batch) {
        if (batch.size() <= rows.length) {
            return batch;
        }
        whole = batch;
        taken = 0;
        return next();
    }

    boolean hasNext() {
        return taken < whole.size();
    }

    Batch next() {
        int count = Math.min(rows.length, whole.size() - taken);
        for (int i = 0; i < count; i++) {
            rows[i] = taken++;
        }
        return selector.select(whole, rows, count);
    }
}
