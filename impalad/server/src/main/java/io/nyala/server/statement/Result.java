package io.nyala.server.statement;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.NestedVector;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.JsonText;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.server.coordinator.Fetch;
import io.nyala.server.coordinator.RunningQuery;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's rows, which can be read once, in pieces of any size. One thread at a time may read. */
public final class Result {
    private static final long MAX_FETCH_BYTES = 16 << 20;
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(500);

    private final List<Field> columns;
    private @Nullable RunningQuery source;
    private @Nullable Batch pending;
    private int offset;
    private boolean quoteMapKeys;
    private @Nullable Restart restart;

    /** Runs a query again after a failure, or throws that. */
    interface Restart {
        Result after(NyalaException failure, Runnable check) throws InterruptedException;
    }

    /** The rows of {@code first}, followed by those still to come from {@code source}. */
    Result(List<Field> columns, @Nullable Batch first, @Nullable RunningQuery source) {
        this.columns = columns;
        this.pending = first == null || first.size() == 0 ? null : first;
        this.source = source;
    }

    static Result none() {
        return new Result(List.of(), null, null);
    }

    Result quotingMapKeys(boolean quote) {
        quoteMapKeys = quote;
        return this;
    }

    /** For failures that come before the first rows have been given out. */
    Result restartingBy(Restart again) {
        restart = again;
        return this;
    }

    public List<Field> columns() {
        return columns;
    }

    /** False once the end has been reached. */
    public boolean mayHaveMore() {
        return pending != null || source != null;
    }

    /**
     * The next rows, as flat vectors, with nested values as their JSON text. There are none only at the end, however long
     * the first one takes.
     *
     * @param patience how long to wait for {@code maxRows} when some rows are there
     * @param check is run now and then during a wait, and may end it by throwing
     */
    Batch fetch(int maxRows, Duration patience, Runnable check) throws InterruptedException {
        return withNestedAsText(fetchNested(maxRows, patience, check));
    }

    /** The same, with nested values as they are. */
    Batch fetchNested(int maxRows, Duration patience, Runnable check) throws InterruptedException {
        while (restart != null) {
            Restart again = restart;
            try {
                Batch first = collect(maxRows, patience, check);
                if (source != null) {
                    source.throwIfFailed();
                }
                restart = null;
                return first;
            } catch (NyalaException e) {
                takeOver(again.after(e, check), e);
            }
        }
        return collect(maxRows, patience, check);
    }

    private void takeOver(Result next, NyalaException failure) {
        // The client has been told the columns, and a table may have changed since.
        if (!next.columns.equals(columns)) {
            throw failure;
        }
        source = next.source;
        pending = next.pending;
        offset = 0;
    }

    private Batch collect(int maxRows, Duration patience, Runnable check) throws InterruptedException {
        BatchBuilder rows = new BatchBuilder(columns.stream().map(Field::type).toList(), MemoryAccount.UNCOUNTED);
        long start = System.nanoTime();
        long checkedAt = start;
        while (mayHaveMore() && rows.size() < maxRows && rows.build().retainedBytes() < MAX_FETCH_BYTES) {
            if (pending != null) {
                take(pending, maxRows - rows.size(), rows);
            } else if (source != null) {
                Duration left = rows.size() == 0 ? CHECK_INTERVAL : patience.minusNanos(System.nanoTime() - start);
                if (!left.isPositive()) {
                    break;
                }
                pull(source, left.compareTo(CHECK_INTERVAL) < 0 ? left : CHECK_INTERVAL);
                if (System.nanoTime() - checkedAt >= CHECK_INTERVAL.toNanos()) {
                    check.run();
                    checkedAt = System.nanoTime();
                }
            }
        }
        return rows.build();
    }

    private Batch withNestedAsText(Batch batch) {
        Vector[] shown = batch.columns().clone();
        for (int i = 0; i < shown.length; i++) {
            if (shown[i] instanceof NestedVector nested) {
                shown[i] = JsonText.of(columns.get(i).type(), nested, quoteMapKeys);
            }
        }
        return new Batch(shown, batch.size());
    }

    private void take(Batch batch, int wanted, BatchBuilder rows) {
        int count = Math.min(wanted, batch.size() - offset);
        rows.append(batch, offset, count);
        offset += count;
        if (offset == batch.size()) {
            pending = null;
            offset = 0;
        }
    }

    private void pull(RunningQuery query, Duration timeout) throws InterruptedException {
        switch (query.next(timeout)) {
            case Fetch.Rows(Batch batch) -> pending = batch;
            case Fetch.Pending _ -> {}
            case Fetch.End _ -> {
                source = null;
                query.close();
            }
        }
    }
}
