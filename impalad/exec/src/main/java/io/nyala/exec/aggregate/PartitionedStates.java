package io.nyala.exec.aggregate;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.spill.StoredBatch;

/**
 * Some groups as keys and states, ordered by partition.
 *
 * @param bounds the rows of partition {@code p} are those from {@code bounds[p]} to {@code bounds[p + 1]}
 */
record PartitionedStates(StoredBatch states, int[] bounds) {
    static final int PARTITIONS = 256;

    /** A copy of the states, partitioned by the lowest bits of their hashes, which neither tables nor exchanges use. */
    static PartitionedStates of(Batch states, long[] hashes, OperatorContext context) {
        int count = states.size();
        int[] bounds = new int[PARTITIONS + 1];
        for (int row = 0; row < count; row++) {
            bounds[((int) hashes[row] & (PARTITIONS - 1)) + 1]++;
        }
        for (int partition = 1; partition <= PARTITIONS; partition++) {
            bounds[partition] += bounds[partition - 1];
        }
        int[] next = bounds.clone();
        int[] order = new int[count];
        for (int row = 0; row < count; row++) {
            order[next[(int) hashes[row] & (PARTITIONS - 1)]++] = row;
        }
        Vector[] columns = new Vector[states.width()];
        try (MemoryTracker memory = context.memory().child("an aggregation")) {
            for (int i = 0; i < columns.length; i++) {
                VectorBuilder copy = VectorBuilder.like(states.column(i), memory);
                copy.appendRows(states.column(i), order, 0, count);
                columns[i] = copy.build();
            }
        }
        return new PartitionedStates(context.shelf().store(new Batch(columns, count), bounds), bounds);
    }
}
