package io.nyala.exec.aggregate;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.pipeline.BatchSlicer;
import java.util.stream.IntStream;

/**
 * One thread's groups as keys and states, cut into partitions.
 *
 * @param rows the rows of {@code states}, those of partition {@code p} from {@code bounds[p]} to {@code bounds[p + 1]}
 */
record PartitionedStates(Batch states, int[] rows, int[] bounds) {
    /** There must be a power of two of partitions, at most 128. */
    static PartitionedStates of(Batch states, int keyCount, int partitions, MemoryAccount memory) {
        byte[] partitionOf = memory.grow(new byte[0], states.size());
        if (partitions > 1) {
            assign(states.project(IntStream.range(0, keyCount).toArray()), partitions, partitionOf);
        }
        int[] bounds = new int[partitions + 1];
        for (byte partition : partitionOf) {
            bounds[partition + 1]++;
        }
        for (int partition = 1; partition <= partitions; partition++) {
            bounds[partition] += bounds[partition - 1];
        }
        int[] next = bounds.clone();
        int[] rows = memory.grow(new int[0], states.size());
        for (int row = 0; row < rows.length; row++) {
            rows[next[partitionOf[row]]++] = row;
        }
        memory.release(partitionOf.length);
        return new PartitionedStates(states, rows, bounds);
    }

    /** By the hash's lowest bits, which neither key tables nor exchanges use. */
    private static void assign(Batch keys, int partitions, byte[] partitionOf) {
        BatchSlicer slices = new BatchSlicer(keys, Batch.DEFAULT_SIZE);
        BatchSelector flattener = new BatchSelector(keys.width());
        VectorHasher hasher = new VectorHasher();
        int at = 0;
        for (Batch slice = slices.next(); slice != null; slice = slices.next()) {
            long[] hashes = hasher.hash(slice.size(), flattener.flatten(slice));
            for (int row = 0; row < slice.size(); row++) {
                partitionOf[at++] = (byte) (hashes[row] & (partitions - 1));
            }
        }
    }
}
