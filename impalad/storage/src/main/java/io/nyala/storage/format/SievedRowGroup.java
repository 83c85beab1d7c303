package io.nyala.storage.format;

import io.nyala.storage.io.ByteRange;
import java.util.ArrayList;
import java.util.List;

/** A row group of which the table may lack some rows. Its statistics still bound the others, but answer no query. */
public record SievedRowGroup(RowGroup stored, Sieve sieve) implements RowGroup {

    @Override
    public long rowCount() {
        return stored.rowCount();
    }

    @Override
    public boolean keepsAllRows() {
        return false;
    }

    @Override
    public ByteRange extent() {
        return stored.extent();
    }

    @Override
    public ColumnStatistics statistics(int column, ReadOptions options) {
        return stored.statistics(column, options);
    }

    @Override
    public ColumnStatistics fieldStatistics(int column, List<Integer> parts, ReadOptions options) {
        return stored.fieldStatistics(column, parts, options);
    }

    @Override
    public RowGroupData load(LoadRequest request) {
        List<Projection> projections = new ArrayList<>(request.projections());
        sieve.columns().forEach(column -> projections.add(new Projection(column, List.of())));
        if (projections.isEmpty() && rowCount() != UNCOUNTED) {
            RowGroupData counted = _ -> {
                throw new IllegalStateException("no column was asked for");
            };
            return new Loaded(counted, sieve.start(counted));
        }
        RowGroupData data = stored.load(new LoadRequest(
                request.input(),
                projections,
                request.constraints(),
                request.skipped(),
                request.options(),
                request.warnings()));
        return data instanceof NoRows ? data : new Loaded(data, sieve.start(data));
    }

    private record Loaded(RowGroupData stored, Sieve.Pass pass) implements RowGroupData {
        @Override
        public ColumnReader reader(int column) {
            return stored.reader(column);
        }

        @Override
        public NestedReader nestedReader(Projection wanted) {
            return stored.nestedReader(wanted);
        }

        @Override
        public List<RowRange> excludedRows() {
            return stored.excludedRows();
        }

        @Override
        public int nextRows(int limit) {
            return stored.nextRows(limit);
        }

        @Override
        public boolean isExhausted() {
            return stored.isExhausted();
        }

        @Override
        public int keptRows(long firstRow, int count, int[] kept) {
            return pass.keep(firstRow, count, kept);
        }
    }
}
