package io.nyala.iceberg.write;

import static java.util.Objects.requireNonNull;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryTracker;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills one data file at a time. The rows of other partitions wait for as long as memory allows, so that files come out
 * few and large in whatever order the rows come.
 */
final class PartitionedRows {
    private static final long MIN_WAITING_BYTES = 1 << 20;
    private static final long MAX_WAITING_BYTES = 256 << 20;
    private static final int BYTES_PER_WAITING_COLUMN = 256;

    private final NewFiles files;
    private final MemoryTracker memory;
    private final Map<Partition, Waiting> waiting = new LinkedHashMap<>();
    private @Nullable NewFile file;

    private record Waiting(List<VectorBuilder> columns, MemoryTracker memory) {}

    PartitionedRows(NewFiles files, MemoryTracker parent) {
        this.files = files;
        memory = parent.child("the rows that wait to be written");
    }

    void add(FlatVector[] columns, Map<Partition, Partitioner.Rows> groups) {
        groups.forEach((partition, rows) -> {
            if (file == null ? waiting.isEmpty() : file.partition().equals(partition)) {
                write(partition, groups.size() == 1 ? columns : select(columns, rows.positions, rows.count));
            } else {
                List<VectorBuilder> builders = waiting.computeIfAbsent(partition, _ -> startWaiting(columns))
                        .columns();
                for (int i = 0; i < columns.length; i++) {
                    builders.get(i).appendRows(columns[i], rows.positions, 0, rows.count);
                }
                makeRoom();
            }
        });
    }

    private Waiting startWaiting(FlatVector[] columns) {
        MemoryTracker own = memory.child("the rows of a partition");
        own.reserve((long) BYTES_PER_WAITING_COLUMN * columns.length);
        return new Waiting(
                Arrays.stream(columns)
                        .map(column -> VectorBuilder.like(column, own))
                        .toList(),
                own);
    }

    /** A builder grows by doubling, so as much again must be free. */
    private void makeRoom() {
        while (memory.used() > Math.clamp(memory.headroom(), MIN_WAITING_BYTES, MAX_WAITING_BYTES)) {
            flush(Collections.max(
                            waiting.entrySet(),
                            Comparator.comparingLong(
                                    entry -> entry.getValue().memory().used()))
                    .getKey());
        }
    }

    private void flush(Partition partition) {
        Waiting rows = requireNonNull(waiting.remove(partition));
        FlatVector[] all = rows.columns().stream().map(VectorBuilder::build).toArray(FlatVector[]::new);
        int size = all[0].size();
        for (int from = 0; from < size; from += Batch.DEFAULT_SIZE) {
            int[] positions = IntStream.range(from, Math.min(size, from + Batch.DEFAULT_SIZE))
                    .toArray();
            write(partition, select(all, positions, positions.length));
        }
        rows.memory().close();
    }

    private static FlatVector[] select(FlatVector[] columns, int[] positions, int count) {
        return Arrays.stream(columns)
                .map(column -> new VectorSelector().selectFlat(column, positions, count))
                .toArray(FlatVector[]::new);
    }

    private void write(Partition partition, FlatVector[] columns) {
        if (file == null || file.isFull() || !file.partition().equals(partition)) {
            endFile();
            file = files.createData(partition);
        }
        file.write(columns);
    }

    private void endFile() {
        if (file != null) {
            files.end(file);
            file = null;
        }
    }

    void finish() {
        List.copyOf(waiting.keySet()).forEach(this::flush);
        endFile();
    }
}
