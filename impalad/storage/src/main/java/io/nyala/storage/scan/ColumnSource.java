package io.nyala.storage.scan;

import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.Projection;
import java.util.List;
import java.util.Optional;

/** Where one file has the values of a column that is scanned, or of a part of one. */
sealed interface ColumnSource {
    /** What must be read of the file. */
    default Optional<Projection> projection() {
        return switch (this) {
            case Constant _, RowNumber _ -> Optional.empty();
            case Stored stored -> Optional.of(new Projection(stored.index(), List.of()));
            case Nested nested -> Optional.of(new Projection(nested.index(), projections(nested.parts())));
        };
    }

    static List<Projection> projections(List<ColumnSource> sources) {
        return sources.stream().flatMap(source -> source.projection().stream()).toList();
    }

    /** A partition's value, or NULL for a column that the file lacks. */
    record Constant(Value value) implements ColumnSource {}

    /** The number of each row in the file. */
    record RowNumber() implements ColumnSource {}

    /** The file's column at {@code index}, whose values have {@code layout} before they are converted. */
    record Stored(int index, Layout layout, Conversion conversion) implements ColumnSource {
        ColumnStatistics convert(ColumnStatistics statistics) {
            return conversion.apply(statistics, layout);
        }
    }

    /** The file's nested column at {@code index}, with a source for each field of the wanted type. */
    record Nested(int index, List<ColumnSource> parts) implements ColumnSource {}
}
