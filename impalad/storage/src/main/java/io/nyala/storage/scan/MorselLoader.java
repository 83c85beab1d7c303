package io.nyala.storage.scan;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.Complaint;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.format.SkippedRows.Evidence;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.CorruptDataException;
import io.nyala.storage.io.FileInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Opens the files of a scan, decides what need not be read, and reads the rest. Any thread may call it. */
final class MorselLoader implements FilelessFormat.Host {
    private static final int MAX_WARNINGS = 20;

    private final Storage storage;
    private final ScanSpec spec;
    private final MemoryAccount memory;
    private final ScanCounters counters;
    private final OpenedFiles files;
    private final Map<ColumnPath, ValueDomain> domains = new ConcurrentHashMap<>();
    private final Map<String, String> firstFileByWarning = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile @Nullable Summary summary;

    MorselLoader(Storage storage, ScanSpec spec, MemoryAccount memory, ScanCounters counters) {
        this.storage = storage;
        this.spec = spec;
        this.memory = memory;
        this.counters = counters;
        files = new OpenedFiles(storage, memory, counters.io);
    }

    void close() {
        files.close();
        ended.complete(true);
    }

    @Override
    public ScanFiles files() {
        return files;
    }

    @Override
    public LongAdder counter(String name) {
        return counters.named(name);
    }

    @Override
    public void atEnd(Runnable action) {
        var _ = ended.thenRun(action);
    }

    void summarize(Summary wanted) {
        summary = wanted;
    }

    void narrow(ColumnPath column, ValueDomain domain) {
        domains.merge(column, domain, ValueDomain::intersect);
    }

    List<ScanWarning> warnings() {
        return firstFileByWarning.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(warning -> new ScanWarning(warning.getKey(), warning.getValue()))
                .toList();
    }

    /** The row groups that a range owns. Blocks. */
    List<Morsel> open(FileRange range) {
        if (range.file().length() == 0 || !partitionMayMatch(range.partitionValues())) {
            counters.rangesSkipped.increment();
            counters.rangeDoneBytes.add(range.weight());
            return List.of();
        }
        try {
            files.willLoad(range.file());
            FileFooter footer = range.format() instanceof FilelessFormat fileless
                    ? fileless.open(range.file(), this)
                    : range.format().open(range.file(), files);
            counters.rangesOpened.increment();
            List<Morsel> morsels = new ArrayList<>();
            BoundFile file = BoundFile.bind(spec, range, footer.columns(), warning -> warn(warning, range));
            long owned = footer.rowGroups().stream()
                    .filter(rowGroup -> owns(range, rowGroup))
                    .count();
            long share = range.weight() / Math.max(1, owned);
            long firstRow = 0;
            for (RowGroup rowGroup : footer.rowGroups()) {
                if (owns(range, rowGroup)) {
                    morsels.add(new Morsel(file, rowGroup, firstRow, share));
                }
                firstRow += rowGroup.rowCount() == RowGroup.UNCOUNTED ? 0 : rowGroup.rowCount();
            }
            if (morsels.isEmpty()) {
                files.passOver(range.file());
            }
            counters.rangeDoneBytes.add(range.weight() - owned * share);
            return morsels;
        } catch (RuntimeException e) {
            throw ScanErrors.inFile(range, e);
        }
    }

    private static boolean owns(FileRange range, RowGroup rowGroup) {
        if (rowGroup.rowCount() == 0) {
            return false;
        }
        CorruptDataException.check(rowGroup.rowCount() > 0, "a row group has a negative number of rows");
        // Otherwise no range would own it, and its rows would go missing in silence.
        long middle = rowGroup.extent().middle();
        CorruptDataException.check(middle >= 0 && middle < range.file().length(), "a row group lies outside the file");
        return range.bytes().contains(middle);
    }

    private boolean partitionMayMatch(List<Value> partitionValues) {
        return domains.entrySet().stream().allMatch(domain -> {
            int index = spec.columns().get(domain.getKey().column())
                    - spec.dataColumns().size();
            return index < 0
                    || index >= partitionValues.size()
                    || domain.getValue().overlaps(ColumnStatistics.of(partitionValues.get(index)));
        });
    }

    private void warn(String warning, FileRange range) {
        warn(warning, range.file().path());
    }

    private void warn(String warning, String file) {
        if (firstFileByWarning.size() < MAX_WARNINGS) {
            firstFileByWarning.putIfAbsent(warning, file);
        }
    }

    boolean isHeard(Complaint complaint) {
        return complaint.isFatal() || firstFileByWarning.size() < MAX_WARNINGS;
    }

    /** Throws the first that is fatal. Blocks. */
    void report(FileRange range, List<Complaint> complaints) {
        try (Buffers buffers = storage.io().newBuffers(memory);
                FileInput input = input(range, buffers)) {
            for (Complaint complaint : complaints) {
                String description = complaint.description().apply(input);
                if (complaint.isFatal()) {
                    throw new NyalaException(
                            ErrorCode.INVALID_VALUE, "in " + range.file().path() + ", " + description);
                }
                // In the message, or the same line of another file would pass for a repetition.
                warn(description + " (in " + range.file().path() + ")", "");
            }
        } catch (RuntimeException e) {
            throw ScanErrors.inFile(range, e);
        }
    }

    /** Whether the domains, as they are now, rule out the morsel. If so, it is counted as skipped. */
    boolean skips(Morsel morsel) {
        try {
            if (morsel.file().mayMatch(morsel.rowGroup(), domains, spec.options())) {
                return false;
            }
        } catch (RuntimeException e) {
            throw ScanErrors.inFile(morsel.file().range(), e);
        }
        files.passOver(morsel.file().range().file());
        counters.rowGroupsSkipped.increment();
        counters.rangeDoneBytes.add(morsel.share());
        if (morsel.rowGroup().rowCount() != RowGroup.UNCOUNTED) {
            counters.skipped.add(Evidence.STATISTICS, morsel.rowGroup().rowCount());
        }
        return true;
    }

    /** Blocks. */
    LoadedMorsel load(Morsel whole, MemoryAccount account) {
        Summary wanted = summary;
        Morsel morsel = wanted == null ? whole : summarize(wanted, whole);
        RowGroup rowGroup = morsel.rowGroup();
        BoundFile file = morsel.file();
        Buffers buffers = storage.io().newBuffers(account);
        List<Projection> columns = file.projections();
        if (columns.isEmpty() && rowGroup.rowCount() != RowGroup.UNCOUNTED && rowGroup.keepsAllRows()) {
            files.passOver(file.range().file());
            counters.rowGroupsFromFooters.increment();
            return new LoadedMorsel(
                    morsel, wanted == null ? rowGroup.rowCount() : wanted.rowsNeeded(morsel), null, buffers);
        }
        try (FileInput input = input(file.range(), buffers)) {
            RowGroupData data = rowGroup.load(new LoadRequest(
                    input,
                    columns,
                    file.constraints(domains),
                    counters.skipped,
                    spec.options(),
                    warning -> warn(warning, file.range())));
            return new LoadedMorsel(morsel, rowGroup.rowCount(), data, buffers);
        } catch (RuntimeException e) {
            buffers.close();
            throw ScanErrors.inFile(file.range(), e);
        }
    }

    private FileInput input(FileRange range, Buffers buffers) {
        return range.format() instanceof FilelessFormat
                ? storage.io().openStandIn(range.file(), buffers)
                : files.open(range.file(), buffers);
    }

    private Morsel summarize(Summary wanted, Morsel morsel) {
        try {
            return wanted.apply(morsel, spec.options());
        } catch (RuntimeException e) {
            throw ScanErrors.inFile(morsel.file().range(), e);
        }
    }
}
