package io.nyala.iceberg.read;

import io.nyala.columns.FlatVector;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.memory.MemoryAccount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A hash table from keys, in which NULL equals NULL, to the sequence number of their last deletion. Once it is filled, any thread may read it. */
final class DeletedKeys {
    private static final int NONE = -1;

    /** Copies of the batches that were added. An entry is a row of one. */
    private final List<FlatVector[]> batches = new ArrayList<>();

    private final VectorHasher hasher = new VectorHasher();
    private int[] firstByBucket = {NONE};
    private int[] next = {};
    private int[] batchOf = {};
    private int[] rowOf = {};
    private long[] hashes = {};
    private long[] sequences = {};
    private int size;
    private boolean hasNulls;

    /** If memory is refused, nothing has been added. */
    void add(FlatVector[] keys, long sequence, MemoryAccount memory) {
        int count = keys[0].size();
        makeRoom((long) size + count, memory);
        FlatVector[] copy = Arrays.stream(keys).map(VectorBuilder::copyOf).toArray(FlatVector[]::new);
        memory.reserve(Arrays.stream(copy).mapToLong(FlatVector::retainedBytes).sum());
        batches.add(copy);
        long[] added = hasher.hash(count, copy);
        for (int row = 0; row < count; row++) {
            for (FlatVector part : copy) {
                hasNulls |= part.isNull(row);
            }
            int entry = find(copy, row, added[row]);
            if (entry == NONE) {
                batchOf[size] = batches.size() - 1;
                rowOf[size] = row;
                hashes[size] = added[row];
                sequences[size] = sequence;
                link(size++);
            } else {
                sequences[entry] = Math.max(sequences[entry], sequence);
            }
        }
    }

    boolean hasNulls() {
        return hasNulls;
    }

    private void makeRoom(long entries, MemoryAccount memory) {
        next = memory.grow(next, entries);
        batchOf = memory.grow(batchOf, entries);
        rowOf = memory.grow(rowOf, entries);
        hashes = memory.grow(hashes, entries);
        sequences = memory.grow(sequences, entries);
        if (entries > firstByBucket.length) {
            firstByBucket = memory.grow(firstByBucket, 2 * Long.highestOneBit(entries));
            Arrays.fill(firstByBucket, NONE);
            for (int entry = 0; entry < size; entry++) {
                link(entry);
            }
        }
    }

    private void link(int entry) {
        int bucket = bucketOf(hashes[entry]);
        next[entry] = firstByBucket[bucket];
        firstByBucket[bucket] = entry;
    }

    private int bucketOf(long hash) {
        return (int) hash & (firstByBucket.length - 1);
    }

    /** Negative if the key was never deleted. */
    long lastDeletion(FlatVector[] keys, int row, long hash) {
        int entry = find(keys, row, hash);
        return entry == NONE ? NONE : sequences[entry];
    }

    private int find(FlatVector[] keys, int row, long hash) {
        int entry = firstByBucket[bucketOf(hash)];
        while (entry != NONE
                && !(hashes[entry] == hash && areEqual(batches.get(batchOf[entry]), rowOf[entry], keys, row))) {
            entry = next[entry];
        }
        return entry;
    }

    private static boolean areEqual(FlatVector[] left, int leftRow, FlatVector[] right, int rightRow) {
        for (int i = 0; i < left.length; i++) {
            boolean isNull = left[i].isNull(leftRow);
            if (isNull != right[i].isNull(rightRow)
                    || (!isNull && ValueOrder.compare(left[i], leftRow, right[i], rightRow) != 0)) {
                return false;
            }
        }
        return true;
    }
}
