package io.nyala.storage.scan;

import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.storage.format.ColumnStatistics;

/** Where one file has the values of a column that is scanned. */
sealed interface ColumnSource {
    /** A partition's value, or NULL for a column that the file lacks. */
    record Constant(Value value) implements ColumnSource {}

    /** The file's column at {@code index}, whose values have {@code layout} before they are converted. */
    record Stored(int index, Layout layout, Conversion conversion) implements ColumnSource {
        ColumnStatistics convert(ColumnStatistics statistics) {
            return conversion.apply(statistics, layout);
        }
    }
}
