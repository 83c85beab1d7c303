package io.nyala.storage.scan;

import io.nyala.columns.Batch;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.format.RowGroup;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** One thread's share of a {@link TableScan}. It never blocks, and one thread uses it at a time. */
public final class Scanner implements AutoCloseable {
    private static final CompletableFuture<?> READY = CompletableFuture.completedFuture(true);

    private final TableScan scan;
    private final ScanSpec spec;
    private final ScanCounters counters;
    private final FilterChain filters;
    private final LazyBatch batch;
    private @Nullable CompletableFuture<Optional<LoadedMorsel>> loading;
    private @Nullable MorselCursor cursor;
    private @Nullable CompletableFuture<?> reporting;
    private @Nullable Batch heldBack;
    private boolean finished;

    Scanner(TableScan scan, ScanSpec spec, ScanCounters counters) {
        this.scan = scan;
        this.spec = spec;
        this.counters = counters;
        filters = new FilterChain(counters);
        batch = new LazyBatch(spec);
    }

    /** Applies a filter to all later rows. The scanner chooses the order of its filters. */
    public void addFilter(RowFilter filter) {
        filters.add(filter);
    }

    /**
     * Does a batch's worth of work, and returns its rows, which are valid until the next call. Null means that there
     * were none this time: unless it {@link #isFinished}, call again when it is {@link #ready}.
     */
    public @Nullable Batch next() {
        if (reporting == null) {
            heldBack = read();
        }
        if (reporting != null) {
            if (!reporting.isDone()) {
                return null;
            }
            join(reporting);
            reporting = null;
        }
        return heldBack;
    }

    private @Nullable Batch read() {
        if (cursor != null) {
            // Only now have the operators above dealt with the last batch.
            counters.rangeDoneBytes.add(cursor.takeProgress());
        }
        if (cursor != null && !cursor.hasRows()) {
            closeCursor();
        }
        MorselCursor current = cursor != null ? cursor : startMorsel();
        if (current == null) {
            return null;
        }
        int count = current.advance();
        counters.rowsRead.add(count);
        batch.reset(current, count);
        if (count > 0) {
            batch.dropDeleted();
            filters.apply(batch);
        }
        Batch rows = batch.size() == 0 ? null : batch.outputs();
        reporting = scan.report(current.loaded());
        return rows;
    }

    /** Done when {@link #next} can make progress. If a read fails, this may fail too, and {@code next} says why. */
    public CompletableFuture<?> ready() {
        return reporting != null ? reporting : loading == null ? READY : loading;
    }

    public boolean isFinished() {
        return finished;
    }

    private @Nullable MorselCursor startMorsel() {
        while (cursor == null && !finished) {
            CompletableFuture<Optional<LoadedMorsel>> load = loading != null ? loading : scan.nextMorsel();
            loading = load;
            if (load == null) {
                close();
            } else if (load.isDone()) {
                join(load).ifPresent(this::start);
                loading = null;
            } else {
                return null;
            }
        }
        return cursor;
    }

    private static <T> T join(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw NyalaException.from(e);
        }
    }

    private void start(LoadedMorsel loaded) {
        MorselCursor started = scan.skips(loaded.morsel()) ? null : new MorselCursor(spec, loaded);
        if (started != null && started.hasRows()) {
            counters.rowGroupsRead.increment();
            cursor = started;
            scan.countDecoding(1);
            return;
        }
        if (started != null) {
            counters.rangeDoneBytes.add(started.takeProgress());
        }
        if (started != null && loaded.rowCount() != RowGroup.UNCOUNTED) {
            counters.rowGroupsSkipped.increment();
        }
        loaded.close();
    }

    private void closeCursor() {
        if (cursor != null) {
            cursor.close();
            cursor = null;
            scan.countDecoding(-1);
        }
    }

    @Override
    public void close() {
        if (finished) {
            return;
        }
        finished = true;
        scan.scannerClosed();
        closeCursor();
        if (loading != null) {
            TableScan.discard(loading);
            loading = null;
        }
    }
}
