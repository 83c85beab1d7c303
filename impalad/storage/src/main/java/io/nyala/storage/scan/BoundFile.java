package io.nyala.storage.scan;

import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A range of a file, with the source in that file of each column of the scan. */
record BoundFile(FileRange range, List<ColumnSource> sources) {
    static BoundFile bind(ScanSpec spec, FileRange range, List<FileColumn> fileColumns, Consumer<String> warnings) {
        ColumnMatcher matcher = new ColumnMatcher(spec, fileColumns, warnings);
        List<ColumnSource> sources = new ArrayList<>();
        for (int position : spec.columns()) {
            int partitionColumn = position - spec.dataColumns().size();
            if (partitionColumn >= 0) {
                sources.add(new ColumnSource.Constant(range.partitionValues().get(partitionColumn)));
                continue;
            }
            OptionalInt match = matcher.match(position);
            sources.add(
                    match.isPresent()
                            ? source(range, spec.dataColumns().get(position), fileColumns, match.getAsInt())
                            : new ColumnSource.Constant(Value.NULL));
        }
        return new BoundFile(range, List.copyOf(sources));
    }

    private static ColumnSource source(FileRange range, Field field, List<FileColumn> fileColumns, int index) {
        FileColumn stored = fileColumns.get(index);
        SqlType type = stored.type();
        if (SqlType.NULL.equals(type)) {
            return new ColumnSource.Constant(Value.NULL);
        }
        if (type == null) {
            throw mismatch(range, field, stored);
        }
        Conversion conversion =
                Conversion.between(type, field.type()).orElseThrow(() -> mismatch(range, field, stored));
        return new ColumnSource.Stored(index, Layout.of(type), conversion);
    }

    private static NyalaException mismatch(FileRange range, Field field, FileColumn stored) {
        return new NyalaException(
                ErrorCode.SCHEMA_MISMATCH,
                "column `%s` is %s in the table, but `%s` is %s in %s"
                        .formatted(
                                field.name(),
                                field.type(),
                                stored.name(),
                                stored.typeName(),
                                range.file().path()));
    }

    /** The file's columns that must be loaded. */
    List<Integer> storedColumns() {
        return sources.stream()
                .<Integer>mapMulti((source, indexes) -> {
                    if (source instanceof ColumnSource.Stored stored) {
                        indexes.accept(stored.index());
                    }
                })
                .distinct()
                .toList();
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
