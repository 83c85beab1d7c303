package io.nyala.exec.exchange;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.VectorHasher;
import io.nyala.exec.pipeline.Positions;
import java.util.Arrays;

/** Orders a batch's rows by the receiver that their keys hash to. */
final class HashPartitioner {
    private final int[] keys;
    private final int partitions;
    private final BatchSelector flattener;
    private final VectorHasher hasher = new VectorHasher();
    private final int[] starts;
    private int[] partitionOf = new int[0];
    private int[] rows = new int[0];

    HashPartitioner(int[] keys, int partitions) {
        this.keys = keys;
        this.partitions = partitions;
        flattener = new BatchSelector(keys.length);
        starts = new int[partitions + 1];
    }

    void partition(Batch batch) {
        int count = batch.size();
        if (partitions == 1) {
            rows = Positions.range(rows, 0, count);
            starts[1] = count;
            return;
        }
        long[] hashes = hasher.hash(count, flattener.flatten(batch.project(keys)));
        partitionOf = Positions.roomFor(partitionOf, count);
        rows = Positions.roomFor(rows, count);
        Arrays.fill(starts, 0);
        for (int row = 0; row < count; row++) {
            // By the top of the hash's lower half, so that a receiver's keys still spread over its tables.
            partitionOf[row] = (int) (((hashes[row] & 0xFFFF_FFFFL) * partitions) >>> 32);
            starts[partitionOf[row]]++;
        }
        for (int partition = 1; partition <= partitions; partition++) {
            starts[partition] += starts[partition - 1];
        }
        for (int row = count - 1; row >= 0; row--) {
            rows[--starts[partitionOf[row]]] = row;
        }
    }

    int[] rows() {
        return rows;
    }

    /** Where a partition's rows begin in {@link #rows}; they end where the next one's begin. */
    int start(int partition) {
        return starts[partition];
    }
}
