package io.nyala.storage.scan;

import io.nyala.columns.Batch;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.ColumnReader;
import io.nyala.storage.format.NestedReader;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.format.RowRange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A window that moves over the rows of a loaded morsel, and gives its columns in the table's types. A column that
 * nobody asks for stays behind, and catches up with one skip.
 */
final class MorselCursor implements AutoCloseable {
    private final ScanSpec spec;
    private final LoadedMorsel loaded;
    private final long rowCount;
    private final Deque<RowRange> excluded;
    private final Column[] columns;
    private long windowStart;
    private int windowSize;
    private long nextRow;
    private long shareTaken;

    MorselCursor(ScanSpec spec, LoadedMorsel loaded) {
        this.spec = spec;
        this.loaded = loaded;
        rowCount = loaded.rowCount();
        RowGroupData data = loaded.data();
        excluded = new ArrayDeque<>(data == null ? List.of() : data.excludedRows());
        List<ColumnSource> sources = loaded.morsel().file().sources();
        columns = new Column[sources.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = switch (sources.get(i)) {
                case ColumnSource.Constant(Value value) -> {
                    ConstantVector constant = ConstantVector.of(spec.type(i), value, 1);
                    yield (_, selected) -> constant.withSize(selected);
                }
                case ColumnSource.StandIn standIn -> (_, selected) -> standIn.rows(windowStart, selected);
                case ColumnSource.RowNumber _ -> rowNumbers();
                case ColumnSource.Stored stored -> new StoredColumn(Objects.requireNonNull(data), stored);
                case ColumnSource.Nested nested -> new NestedColumn(Objects.requireNonNull(data), nested, spec.type(i));
            };
        }
        passExcludedRows();
    }

    private Column rowNumbers() {
        long[] numbers = new long[Batch.DEFAULT_SIZE];
        return (rows, selected) -> {
            long first = loaded.morsel().firstRow() + windowStart;
            for (int i = 0; i < selected; i++) {
                numbers[i] = first + (selected == windowSize ? i : rows[i]);
            }
            return new LongVector(numbers, null, selected);
        };
    }

    LoadedMorsel loaded() {
        return loaded;
    }

    boolean hasRows() {
        RowGroupData data = loaded.data();
        return nextRow < rowCount && (data == null || !data.isExhausted());
    }

    /** What the rows that the window has reached add to the scan's progress, since the last call. */
    long takeProgress() {
        long before = shareTaken;
        shareTaken = Math.max(before, loaded.shareOf(hasRows() ? nextRow : rowCount));
        return shareTaken - before;
    }

    /** Moves the window on, and returns its size. */
    int advance() {
        long end = excluded.isEmpty()
                ? rowCount
                : Math.min(rowCount, excluded.getFirst().start());
        windowStart = nextRow;
        int limit = (int) Math.min(Batch.DEFAULT_SIZE, end - windowStart);
        for (int i = 0; i < columns.length; i++) {
            try {
                limit = columns[i].rowsThatFit(limit);
            } catch (RuntimeException e) {
                throw inColumn(i, e);
            }
        }
        RowGroupData data = loaded.data();
        try {
            windowSize = data == null ? limit : data.nextRows(limit);
        } catch (RuntimeException e) {
            throw ScanErrors.inFile(loaded.morsel().file().range(), e);
        }
        nextRow += windowSize;
        passExcludedRows();
        return windowSize;
    }

    private void passExcludedRows() {
        while (!excluded.isEmpty() && excluded.getFirst().start() <= nextRow) {
            nextRow = Math.max(nextRow, excluded.removeFirst().end());
        }
    }

    /** As {@link RowGroupData#keptRows}, for the window. */
    int keptRows(int[] kept) {
        RowGroupData data = loaded.data();
        try {
            return data == null ? windowSize : data.keptRows(windowStart, windowSize, kept);
        } catch (RuntimeException e) {
            throw ScanErrors.inFile(loaded.morsel().file().range(), e);
        }
    }

    /** Decodes some rows of the window, at most once for each column. {@code rows} is unused if all are selected. */
    Vector read(int column, int[] rows, int selected) {
        try {
            return columns[column].read(rows, selected);
        } catch (RuntimeException e) {
            throw inColumn(column, e);
        }
    }

    private NyalaException inColumn(int column, RuntimeException failure) {
        return ScanErrors.inColumn(
                loaded.morsel().file().range(), spec.field(column).name(), failure);
    }

    @Override
    public void close() {
        loaded.close();
    }

    private interface Column {
        Vector read(int[] rows, int selected);

        /** How many of the window's first {@code count} rows are small enough for one batch. */
        default int rowsThatFit(int count) {
            return count;
        }
    }

    private final class NestedColumn implements Column {
        private final Supplier<NestedReader> opener;
        private final Reshaper reshaper;
        private @Nullable NestedReader reader;
        private long position;

        NestedColumn(RowGroupData data, ColumnSource.Nested source, SqlType type) {
            opener = () -> data.nestedReader(source.projection().orElseThrow());
            reshaper = new Reshaper(type, source, loaded.buffers());
        }

        @Override
        public int rowsThatFit(int count) {
            return readerAtWindow().rowsThatFit(count);
        }

        @Override
        public Vector read(int[] rows, int selected) {
            NestedReader from = readerAtWindow();
            position += windowSize;
            return reshaper.apply(
                    selected == windowSize ? from.read(windowSize) : from.read(windowSize, rows, selected));
        }

        private NestedReader readerAtWindow() {
            if (reader == null) {
                reader = opener.get();
            }
            reader.skip(windowStart - position);
            position = windowStart;
            return reader;
        }
    }

    private final class StoredColumn implements Column {
        private final RowGroupData data;
        private final ColumnSource.Stored source;
        private @Nullable ColumnReader reader;
        private long position;
        private @Nullable FlatVector dictionary;
        private @Nullable FlatVector convertedDictionary;

        StoredColumn(RowGroupData data, ColumnSource.Stored source) {
            this.data = data;
            this.source = source;
        }

        @Override
        public Vector read(int[] rows, int selected) {
            if (reader == null) {
                reader = data.reader(source.index());
            }
            if (position < windowStart) {
                reader.skip(windowStart - position);
            }
            position = windowStart + windowSize;
            Vector values = selected == windowSize ? reader.read(windowSize) : reader.read(windowSize, rows, selected);
            return source.conversion() instanceof Conversion.None ? values : convert(values);
        }

        private Vector convert(Vector values) {
            return switch (values) {
                case FlatVector flat -> source.conversion().apply(flat);
                case ConstantVector(FlatVector value, int size) ->
                    new ConstantVector(source.conversion().apply(value), size);
                case DictionaryVector(FlatVector entries, int[] ids, int size) ->
                    new DictionaryVector(convertDictionary(entries), ids, size);
            };
        }

        @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
        private FlatVector convertDictionary(FlatVector entries) {
            if (convertedDictionary == null || entries != dictionary) {
                dictionary = entries;
                convertedDictionary = source.conversion().apply(entries);
                loaded.buffers().reserve(convertedDictionary.retainedBytes());
            }
            return convertedDictionary;
        }
    }
}
