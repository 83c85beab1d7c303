package io.nyala.storage.scan;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.format.Complaint;
import io.nyala.storage.io.IoManager;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One scan of some file ranges, which threads share through a {@link Scanner} each. It reads morsels ahead, and
 * gives each to whichever scanner is free first. Any thread may call it, and no call blocks.
 */
public final class TableScan implements AutoCloseable {
    /** How long a load waits for other scans and queries to free memory, when this scan has none to free. */
    private static final long MEMORY_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long MEMORY_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final IoManager io;
    private final ScanSpec spec;

    private final MemoryAccount memory;
    private final ScanCounters counters = new ScanCounters();
    private final MorselLoader loader;
    private final MorselQueue queue;
    private final ReadAhead readAhead;
    private int openScanners;
    private int decodingScanners;
    private int fruitlessPauses;
    private volatile boolean memoryIsShort;
    private volatile boolean closed;

    TableScan(Storage storage, ScanSpec spec, List<FileRange> ranges, MemoryAccount memory) {
        this.io = storage.io();
        this.spec = spec;
        this.memory = memory;
        ranges.forEach(range -> counters.rangeBytes.add(range.weight()));
        readAhead = new ReadAhead(storage, ranges, memory);
        loader = new MorselLoader(storage, spec, memory, counters);
        queue = new MorselQueue(ranges, range -> closed ? List.of() : loader.open(range));
    }

    public synchronized Scanner newScanner() {
        openScanners++;
        return new Scanner(this, spec, counters);
    }

    /** From now on, skips what has no value of {@code column} within {@code domain}. Domains add up. */
    public void narrow(int column, ValueDomain domain) {
        narrow(ColumnPath.of(column), domain);
    }

    public void narrow(ColumnPath path, ValueDomain domain) {
        loader.narrow(path, domain);
    }

    /** Comes before any rows are read, and only for a scan whose filters, if any, test partition columns alone. */
    public void summarize(Summary summary) {
        loader.summarize(summary);
    }

    /** The profile's counters, summed over all scanners. */
    public Map<String, Long> counters() {
        return counters.byName();
    }

    /** Each message once, and only the first few. */
    public List<ScanWarning> warnings() {
        return loader.warnings();
    }

    /** The next morsel, or null at the end. A future that turns out empty means only that one must ask again. */
    synchronized @Nullable CompletableFuture<Optional<LoadedMorsel>> nextMorsel() {
        CompletableFuture<Optional<LoadedMorsel>> next = readAhead.take();
        if (next == null && hasUnread()) {
            next = io.submit(this::loadNow);
        }
        fillReadAhead();
        return next;
    }

    /**
     * Begins to read from an object store, while the scanners still wait for something else. What is read now is not
     * spared by domains that come later, though it is not decoded if they rule it out.
     */
    public synchronized void startEarly() {
        fillReadAhead();
    }

    private void fillReadAhead() {
        boolean hasRoom = true;
        while (hasRoom && !memoryIsShort && hasUnread()) {
            hasRoom = readAhead.tryStarting(openScanners, this::loadAhead);
        }
    }

    private boolean hasUnread() {
        return !closed && !queue.isDrained();
    }

    private Optional<LoadedMorsel> loadAhead(ReadAhead.Allowance allowance) {
        // Reading ahead is a luxury, and must not be what fails a query.
        return loadNext(allowance, () -> {
            if (!allowance.hasRefused()) {
                memoryIsShort = true;
            }
            return true;
        });
    }

    private Optional<LoadedMorsel> loadNow() {
        return loadNext(memory, () -> {
            memoryIsShort = true;
            return pausedForMemory();
        });
    }

    /** @param putsOff is asked, when memory is refused, whether to leave the work for later */
    private Optional<LoadedMorsel> loadNext(MemoryAccount account, BooleanSupplier putsOff) {
        while (true) {
            Optional<Morsel> taken = Optional.empty();
            Optional<Morsel> next = Optional.empty();
            try {
                taken = queue.take();
                if (taken.isEmpty()) {
                    return Optional.empty();
                } else if (!closed && !loader.skips(taken.get())) {
                    LoadedMorsel loaded = loader.load(taken.get(), account);
                    readAhead.noteLoaded(loaded.buffers().reservedBytes());
                    next = loaded.continuation();
                    return Optional.of(loaded);
                }
                taken.get().abandon();
            } catch (NyalaException e) {
                if (e.code() != ErrorCode.MEMORY_LIMIT_EXCEEDED || !putsOff.getAsBoolean()) {
                    taken.ifPresent(Morsel::abandon);
                    throw e;
                }
                next = taken;
                return Optional.empty();
            } finally {
                if (taken.isPresent()) {
                    queue.finish(next);
                }
            }
        }
    }

    /** Returns false if there is no point in trying again. */
    private boolean pausedForMemory() {
        synchronized (this) {
            fruitlessPauses = decodingScanners > 0 || !readAhead.isEmpty() ? 0 : fruitlessPauses + 1;
            if (fruitlessPauses * MEMORY_PAUSE_NANOS > MEMORY_PATIENCE_NANOS * openScanners) {
                return false;
            }
        }
        LockSupport.parkNanos(MEMORY_PAUSE_NANOS);
        return true;
    }

    /** A scanner has started on a morsel, or has freed one. */
    synchronized void countDecoding(int change) {
        decodingScanners += change;
        fruitlessPauses = 0;
    }

    /** Null if there is nothing to tell the user. Otherwise it is done when that is told, or fails with it. */
    @Nullable
    CompletableFuture<?> report(LoadedMorsel loaded) {
        List<Complaint> complaints = loaded.takeComplaints();
        if (complaints.isEmpty() || complaints.stream().noneMatch(loader::isHeard)) {
            return null;
        }
        return io.submit(() -> {
            loader.report(loaded.morsel().file().range(), complaints);
            return true;
        });
    }

    /** Asked again before decoding, since a runtime filter may have come while the morsel was read. */
    boolean skips(Morsel morsel) {
        return loader.skips(morsel);
    }

    synchronized void scannerClosed() {
        openScanners--;
    }

    /** Frees what was read ahead. Scanners get no further morsel, and are closed by their own threads. */
    @Override
    public synchronized void close() {
        closed = true;
        queue.close();
        loader.close();
        readAhead.discardAll();
    }

    static void discard(CompletableFuture<Optional<LoadedMorsel>> load) {
        var _ = load.thenAccept(loaded -> loaded.ifPresent(LoadedMorsel::close));
    }
}
