package io.nyala.storage.scan;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Says that only the extremes and counts of a scan's columns matter, within each partition. The scan may then give, in
 * place of a column's values, any others with the same extremes and count. It makes those up from statistics, column by
 * column and row group by row group, and reads whatever has none that are exact.
 *
 * @param extremes the scan's columns whose least or greatest value matters
 * @param counted those of which it matters how many values are not NULL
 */
public record Summary(Set<Integer> extremes, Set<Integer> counted, boolean countsRows) {
    /** One for each extreme. */
    private static final long ROWS_FOR_EXTREMES = 2;

    public Summary {
        extremes = Set.copyOf(extremes);
        counted = Set.copyOf(counted);
    }

    /** The morsel with stand-ins for as many columns as can have them. */
    Morsel apply(Morsel morsel, ReadOptions options) {
        RowGroup rowGroup = morsel.rowGroup();
        if (!rowGroup.keepsAllRows() || rowGroup.rowCount() == RowGroup.UNCOUNTED) {
            return morsel;
        }
        List<ColumnSource> sources = new ArrayList<>(morsel.file().sources());
        for (int column = 0; column < sources.size(); column++) {
            if (sources.get(column) instanceof ColumnSource.Stored stored) {
                ColumnStatistics statistics = rowGroup.statistics(stored.index(), options);
                sources.set(
                        column,
                        standIn(column, stored, statistics, rowGroup.rowCount()).orElse(stored));
            }
        }
        return new Morsel(
                new BoundFile(morsel.file().range(), List.copyOf(sources)),
                rowGroup,
                morsel.firstRow(),
                morsel.share());
    }

    /** How many of the morsel's first rows say all that matters. */
    long rowsNeeded(Morsel morsel) {
        long rows = morsel.rowGroup().rowCount();
        boolean isMadeUp = morsel.file().sources().stream()
                .allMatch(source -> source instanceof ColumnSource.Constant || source instanceof ColumnSource.StandIn);
        return isMadeUp && !countsRows && counted.isEmpty() ? Math.min(rows, ROWS_FOR_EXTREMES) : rows;
    }

    private Optional<ColumnSource> standIn(int column, ColumnSource.Stored stored, ColumnStatistics found, long rows) {
        if (!found.mayHaveValues()) {
            return Optional.of(new ColumnSource.Constant(Value.NULL));
        }
        Value min = found.min();
        Value max = found.max();
        if (min == null
                || max == null
                || (extremes.contains(column) && !stored.convert(found).exact())) {
            return Optional.empty();
        }
        long least = min.compareTo(max) == 0 || !found.exact() ? 1 : ROWS_FOR_EXTREMES;
        long count = counted.contains(column) ? found.valueCount() : least;
        if (count < least || count > rows) {
            return Optional.empty();
        }
        VectorBuilder bounds = VectorBuilder.of(stored.layout());
        List.of(min, max, Value.NULL).forEach(bounds::append);
        FlatVector converted = stored.conversion().apply(bounds.build());
        // A conversion that makes NULL of some values would change the count.
        return converted.isNull(0) || converted.isNull(1)
                ? Optional.empty()
                : Optional.of(new ColumnSource.StandIn(converted, count));
    }
}
