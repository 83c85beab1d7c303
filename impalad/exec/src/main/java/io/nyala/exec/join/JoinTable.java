package io.nyala.exec.join;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.spill.StoredBatch;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The right side, or a part of it, ready to be probed.
 *
 * @param matched by row, if the join needs to know. Threads only ever set it, so they need no lock
 */
record JoinTable(JoinIndex index, boolean[] matched, Whole whole) {
    /** Between what keys that lie close together need, and the most that hashed ones do. */
    private static final int INDEX_BYTES_PER_ROW = 40;

    /** What the NULL rules of IN need to know of all of the right side. */
    record Whole(boolean isEmpty, boolean hasNullKey) {}

    static long bytesFor(long rows, long storedBytes) {
        return storedBytes + INDEX_BYTES_PER_ROW * rows;
    }

    /** The batches stay on their shelf. */
    static JoinTable of(JoinSpec spec, List<StoredBatch> batches, Whole whole, MemoryAccount memory) {
        BatchBuilder builder = new BatchBuilder(spec.rightTypes(), memory);
        builder.reserveRows(memory.grownLength(
                0, batches.stream().mapToLong(StoredBatch::size).sum()));
        IntStream.range(0, spec.rightTypes().size())
                .forEach(column -> builder.reserveText(
                        column,
                        batches.stream()
                                .mapToLong(batch -> batch.textBytes(column))
                                .sum()));
        batches.forEach(batch -> builder.append(batch.read()));
        Batch rows = builder.build();
        boolean tracksMatches = spec.rules().right() != JoinRules.Alone.NONE;
        return new JoinTable(
                JoinIndex.of(rows, spec.node().getKeysList(), memory),
                memory.grow(new boolean[0], tracksMatches ? rows.size() : 0),
                whole);
    }
}
