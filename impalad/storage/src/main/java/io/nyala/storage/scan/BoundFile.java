package io.nyala.storage.scan;

import io.nyala.columns.Value;
import io.nyala.metadata.table.VirtualColumn;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A range of a file, with the source in that file of each column of the scan. */
record BoundFile(FileRange range, List<ColumnSource> sources) {
    static BoundFile bind(ScanSpec spec, FileRange range, List<FileColumn> fileColumns, Consumer<String> warnings) {
        ColumnMatcher matcher = ColumnMatcher.ofTable(spec, fileColumns, warnings);
        ColumnBinder binder = new ColumnBinder(spec, range.file().path(), warnings);
        List<ColumnSource> sources = new ArrayList<>();
        for (int column = 0; column < spec.columns().size(); column++) {
            Optional<VirtualColumn> virtual = spec.virtualColumn(column);
            if (virtual.isPresent()) {
                sources.add(
                        switch (virtual.get()) {
                            case FILE_NAME ->
                                new ColumnSource.Constant(
                                        Value.ofText(range.file().path()));
                            case FILE_POSITION -> new ColumnSource.RowNumber();
                        });
                continue;
            }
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
    boolean mayMatch(RowGroup rowGroup, Map<ColumnPath, ValueDomain> domains, ReadOptions options) {
        return domains.entrySet().stream()
                .allMatch(domain -> domain.getValue().overlaps(statistics(rowGroup, domain.getKey(), options)));
    }

    private ColumnStatistics statistics(RowGroup rowGroup, ColumnPath path, ReadOptions options) {
        ColumnSource source = sources.get(path.column());
        List<Integer> inFile = new ArrayList<>();
        for (int field : path.fields()) {
            if (source instanceof ColumnSource.Nested struct) {
                inFile.add(struct.index());
                source = struct.parts().get(field);
            }
        }
        return switch (source) {
            case ColumnSource.Constant(Value value) -> ColumnStatistics.of(value);
            case ColumnSource.Stored stored
            when inFile.isEmpty() -> stored.convert(rowGroup.statistics(stored.index(), options));
            case ColumnSource.Stored stored -> {
                inFile.add(stored.index());
                List<Integer> parts = inFile.subList(1, inFile.size());
                yield stored.convert(rowGroup.fieldStatistics(inFile.getFirst(), parts, options));
            }
            case ColumnSource.Nested _, ColumnSource.RowNumber _ -> ColumnStatistics.UNKNOWN;
        };
    }

    /** The domains as tests of the statistics of the file's own columns. */
    Map<Integer, Predicate<ColumnStatistics>> constraints(Map<ColumnPath, ValueDomain> domains) {
        Map<Integer, Predicate<ColumnStatistics>> constraints = new HashMap<>();
        domains.forEach((path, domain) -> {
            if (sources.get(path.column()) instanceof ColumnSource.Stored stored) {
                constraints.merge(stored.index(), found -> domain.overlaps(stored.convert(found)), Predicate::and);
            }
        });
        return constraints;
    }
}
