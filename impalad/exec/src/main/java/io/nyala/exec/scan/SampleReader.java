package io.nyala.exec.scan;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.PlanProto.Scan;
import io.nyala.proto.PlanProto.ScanRanges;
import io.nyala.storage.scan.RowFilter;
import io.nyala.storage.scan.Scanner;
import io.nyala.storage.scan.Summary;
import io.nyala.storage.scan.TableScan;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a little of some files on the calling thread, for estimates. It throws if that takes too long. */
public final class SampleReader {
    /** A sample lies among so many of a file's first rows, since whole row groups are loaded for it. */
    private static final long MAX_SPREAD_ROWS = 4 << 20;

    private final ScanServices services;
    private final ExecutionOptions options;
    private final MemoryAccount memory;
    private final long deadline;

    /** @param deadline as of {@link System#nanoTime} */
    public SampleReader(ScanServices services, ExecutionOptions options, MemoryAccount memory, long deadline) {
        this.services = services;
        this.options = options;
        this.memory = memory;
        this.deadline = deadline;
    }

    /** Gives as many rows as the ranges have, with the same extremes in each column, from footers where they can tell. */
    public void readExtremes(Scan plan, ScanRanges ranges, Consumer<Batch> rows)
            throws InterruptedException, TimeoutException {
        try (TableScan scan = services.open(plan, ranges, options, memory);
                Scanner scanner = scan.newScanner()) {
            scan.summarize(new Summary(Set.copyOf(plan.getOutputsList()), Set.of(), true));
            for (Batch batch = next(scanner); batch != null; batch = next(scanner)) {
                rows.accept(batch);
            }
        }
    }

    /** Gives at most {@code count} batches from even distances, and decodes nothing between them. */
    public void readBlocks(Scan plan, ScanRanges ranges, long rowCount, int count, Consumer<Batch> blocks)
            throws InterruptedException, TimeoutException {
        try (TableScan scan = services.open(plan, ranges, options, memory);
                Scanner scanner = scan.newScanner()) {
            scanner.addFilter(new SpacedBatches(Math.min(rowCount, MAX_SPREAD_ROWS) / count));
            for (int taken = 0; taken < count; taken++) {
                Batch block = next(scanner);
                if (block == null) {
                    return;
                }
                blocks.accept(block);
            }
        }
    }

    private @Nullable Batch next(Scanner scanner) throws InterruptedException, TimeoutException {
        while (!scanner.isFinished()) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw new TimeoutException();
            }
            try {
                scanner.ready().get(left, TimeUnit.NANOSECONDS);
            } catch (ExecutionException e) {
                throw NyalaException.from(e);
            }
            Batch batch = scanner.next();
            if (batch != null) {
                return batch;
            }
        }
        return null;
    }

    /** Passes one whole batch in every so many rows. */
    private static final class SpacedBatches implements RowFilter {
        private final long distance;
        private long rowsUntilNext;

        SpacedBatches(long distance) {
            this.distance = distance;
        }

        @Override
        public int[] columns() {
            return new int[0];
        }

        @Override
        public int select(Batch batch, int[] rows) {
            int count = rowsUntilNext <= 0 ? batch.size() : 0;
            rowsUntilNext += (count > 0 ? distance : 0) - batch.size();
            for (int row = 0; row < count; row++) {
                rows[row] = row;
            }
            return count;
        }
    }
}
