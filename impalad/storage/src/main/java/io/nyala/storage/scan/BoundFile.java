package io.nyala.storage.scan;

import io.nyala.columns.Value;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A range of a file, with the source in that file of each column of the scan. */
record BoundFile(FileRange range, List<ColumnSource> sources) {
    static BoundFile bind(ScanSpec spec, FileRange range, List<FileColumn> fileColumns, Consumer<String> warnings) {
        ColumnMatcher matcher = ColumnMatcher.ofTable(spec, fileColumns, warnings);
        ColumnBinder binder = new ColumnBinder(spec.matching(), range.file().path(), warnings);
        List<ColumnSource> sources = new ArrayList<>();
        for (int column = 0; column < spec.columns().size(); column++) {
            int position = spec.columns().get(column);
            int partitionColumn = position - spec.dataColumns().size();
            if (partitionColumn >= 0) {
                sources.add(new ColumnSource.Constant(range.partitionValues().get(partitionColumn)));
                continue;
            }
            sources.add(binder.bind(spec.field(column), spec.type(column), fileColumns, matcher.match(position)));
        }
        return new BoundFile(range, List.copyOf(sources));
    }

    /** What must be loaded. */
    List<Projection> projections() {
        return ColumnSource.projections(sources);
    }

    /** False only if the row group's statistics show that it has no row within all the domains. */
    boolean mayMatch(RowGroup rowGroup, Map<Integer, ValueDomain> domains, ReadOptions options) {
        return domains.entrySet().stream()
                .allMatch(domain -> domain.getValue()
                        .overlaps(
                                switch (sources.get(domain.getKey())) {
                                    case ColumnSource.Constant(Value value) -> ColumnStatistics.of(value);
                                    case ColumnSource.Stored stored ->
                                        stored.convert(rowGroup.statistics(stored.index(), options));
                                    case ColumnSource.Nested _ -> ColumnStatistics.UNKNOWN;
                                }));
    }

    /** The domains as tests of the statistics of the file's own columns. */
    Map<Integer, Predicate<ColumnStatistics>> constraints(Map<Integer, ValueDomain> domains) {
        Map<Integer, Predicate<ColumnStatistics>> constraints = new HashMap<>();
        domains.forEach((column, domain) -> {
            if (sources.get(column) instanceof ColumnSource.Stored stored) {
                constraints.merge(stored.index(), found -> domain.overlaps(stored.convert(found)), Predicate::and);
            }
        });
        return constraints;
    }
}
