package io.nyala.exec.keys;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.VectorHasher;
import io.nyala.exec.pipeline.Positions;
import java.util.Arrays;

/** Orders a batch's rows by the partition that their keys hash to. */
public final class HashPartitioner {
    private final int[] keys;
    private final int partitions;
    private final int round;
    private final BatchSelector flattener;
    private final VectorHasher hasher = new VectorHasher();
    private final int[] starts;
    private int[] partitionOf = new int[0];
    private int[] rows = new int[0];

    /** @param round 0 for an exchange. Rows that one round has put together, another spreads out again */
    public HashPartitioner(int[] keys, int partitions, int round) {
        this.round = round;
        this.keys = keys;
        this.partitions = partitions;
        flattener = new BatchSelector(keys.length);
        starts = new int[partitions + 1];
    }

    public void partition(Batch batch) {
        int count = batch.size();
        if (partitions == 1) {
            rows = Positions.range(rows, 0, count);
            starts[1] = count;
            return;
        }
        long[] hashes = hasher.hash(count, flattener.flatten(batch.project(keys)));
        VectorHasher.rehash(hashes, count, round);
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

    public int[] rows() {
        return rows;
    }

    /** Where a partition's rows begin in {@link #rows}; they end where the next one's begin. */
    public int start(int partition) {
        return starts[partition];
    }
}
