package io.nyala.exec.window;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;

/** The rows of a stored partition in which a column is not NULL. */
final class StoredRowsWithValues implements VisibleRows {
    /** For a row, both ends of its frame, and the row that it picks. */
    private static final int RECENT_BATCHES = 6;

    private final StoredPartition partition;
    private final Recent<VisibleRows> inBatch;
    private final int[] beforeBatch;

    StoredRowsWithValues(StoredPartition partition, int column) {
        this.partition = partition;
        inBatch = new Recent<>(RECENT_BATCHES, batch -> {
            FlatVector values = (FlatVector) partition.batch(batch).column(column);
            return ListedRows.without(values.nulls(), values.size(), MemoryAccount.UNCOUNTED);
        });
        beforeBatch = new int[partition.batchCount() + 1];
        for (int batch = 0; batch < partition.batchCount(); batch++) {
            beforeBatch[batch + 1] = beforeBatch[batch] + inBatch.get(batch).size();
        }
    }

    @Override
    public int size() {
        return beforeBatch[partition.batchCount()];
    }

    @Override
    public int before(int row) {
        int batch = partition.batchOf(row);
        int place = row - partition.startOf(batch);
        return beforeBatch[batch] + (place == 0 ? 0 : inBatch.get(batch).before(place));
    }

    @Override
    public int row(int number) {
        // The last batch with no more than so many before it. Those without a value make the counts repeat.
        int low = 0;
        for (int high = partition.batchCount(); high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (beforeBatch[middle] <= number) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return partition.startOf(low) + inBatch.get(low).row(number - beforeBatch[low]);
    }
}
