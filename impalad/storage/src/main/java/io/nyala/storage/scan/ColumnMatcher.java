package io.nyala.storage.scan;

import io.nyala.metadata.type.Field;
import io.nyala.storage.format.FileColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds a table's columns among those of one file. */
final class ColumnMatcher {
    private final ScanSpec spec;
    private final List<FileColumn> fileColumns;
    private final Consumer<String> warnings;
    private final Map<String, Integer> positionsByName = new HashMap<>();

    ColumnMatcher(ScanSpec spec, List<FileColumn> fileColumns, Consumer<String> warnings) {
        this.spec = spec;
        this.fileColumns = fileColumns;
        this.warnings = warnings;
        for (int i = 0; i < fileColumns.size(); i++) {
            positionsByName.putIfAbsent(fileColumns.get(i).name().toLowerCase(Locale.ROOT), i);
        }
    }

    /** The file's column for the table's data column at {@code position}. */
    OptionalInt match(int position) {
        String name = spec.dataColumns().get(position).name();
        Integer named = positionsByName.get(name.toLowerCase(Locale.ROOT));
        OptionalInt byName = named == null ? OptionalInt.empty() : OptionalInt.of(named);
        OptionalInt byPosition = position < fileColumns.size() ? OptionalInt.of(position) : OptionalInt.empty();
        if (spec.matching() != ColumnMatching.NAME_THEN_POSITION) {
            return spec.matching() == ColumnMatching.NAME ? byName : byPosition;
        }
        if (named != null && named != position) {
            warnings.accept("column `%s` was matched by name: it is column %d of the table and %d of the file"
                    .formatted(name, position + 1, named + 1));
        }
        if (byName.isPresent() || byPosition.isEmpty()) {
            return byName;
        }
        String nameInFile = fileColumns.get(position).name();
        if (isInTable(nameInFile)) {
            return OptionalInt.empty();
        }
        warnings.accept("column `%s` was matched by position to the file's `%s`".formatted(name, nameInFile));
        return byPosition;
    }

    private boolean isInTable(String name) {
        return Stream.concat(spec.dataColumns().stream(), spec.partitionColumns().stream())
                .map(Field::name)
                .anyMatch(name::equalsIgnoreCase);
    }
}
