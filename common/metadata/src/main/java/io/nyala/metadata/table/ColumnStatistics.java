package io.nyala.metadata.table;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What a column held when its statistics were computed. They may be out of date, so they serve estimates only.
 *
 * @param distinctValues not counting NULL
 * @param averageLength in bytes, for strings; likewise {@code maxLength}
 * @param trueCount for a BOOLEAN; likewise {@code falseCount}
 */
public record ColumnStatistics(
        OptionalLong distinctValues,
        OptionalLong nullCount,
        OptionalDouble averageLength,
        OptionalLong maxLength,
        OptionalLong trueCount,
        OptionalLong falseCount,
        Optional<Range> range) {

    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalDouble.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            Optional.empty());

    /** The least and greatest value: a number as it is, a DATE in days and a TIMESTAMP in seconds since 1970. */
    public record Range(BigDecimal min, BigDecimal max) {}

    public static ColumnStatistics of(long distinctValues, long nullCount) {
        return new ColumnStatistics(
                known(distinctValues),
                known(nullCount),
                OptionalDouble.empty(),
                OptionalLong.empty(),
                OptionalLong.empty(),
                OptionalLong.empty(),
                Optional.empty());
    }

    public ColumnStatistics withRange(BigDecimal min, BigDecimal max) {
        Optional<Range> bounds = Optional.of(new Range(min, max));
        return new ColumnStatistics(distinctValues, nullCount, averageLength, maxLength, trueCount, falseCount, bounds);
    }

    public ColumnStatistics withLengths(double average, long max) {
        OptionalDouble mean = average >= 0 ? OptionalDouble.of(average) : OptionalDouble.empty();
        return new ColumnStatistics(distinctValues, nullCount, mean, known(max), trueCount, falseCount, range);
    }

    public ColumnStatistics withTruthCounts(long trues, long falses) {
        return new ColumnStatistics(
                distinctValues, nullCount, averageLength, maxLength, known(trues), known(falses), range);
    }

    /** Metastores write a negative count for "unknown", and the methods above take it so. */
    private static OptionalLong known(long count) {
        return count >= 0 ? OptionalLong.of(count) : OptionalLong.empty();
    }
}
