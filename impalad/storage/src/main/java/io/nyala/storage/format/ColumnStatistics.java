package io.nyala.storage.format;

import io.nyala.columns.Value;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a column in some rows. The bounds are inclusive, need not occur, and say nothing about NaN.
 *
 * @param min no value is less; null if that is not known
 * @param mayHaveValues false only if every row is NULL
 */
public record ColumnStatistics(
        @Nullable Value min, @Nullable Value max, boolean mayHaveNulls, boolean mayHaveValues) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, true, true);

    public ColumnStatistics {
        // A NaN has upset the writer's comparisons, and crossed bounds were compared in another order.
        if (isNaN(min) || isNaN(max) || (min != null && max != null && min.compareTo(max) > 0)) {
            min = null;
            max = null;
        }
    }

    /** Of rows that all hold one value. */
    public static ColumnStatistics of(Value value) {
        return value.isNull()
                ? new ColumnStatistics(null, null, true, false)
                : new ColumnStatistics(value, value, false, true);
    }

    public ColumnStatistics withBounds(@Nullable Value otherMin, @Nullable Value otherMax) {
        return new ColumnStatistics(otherMin, otherMax, mayHaveNulls, mayHaveValues);
    }

    private static boolean isNaN(@Nullable Value bound) {
        return bound instanceof Value.OfDouble(double number) && Double.isNaN(number);
    }
}
