package io.nyala.planner.cost;

import io.nyala.columns.Layout;
import io.nyala.metadata.type.SqlType;

/**
 * What a column is expected to hold.
 *
 * @param domain how many values it could have. Only a condition on the column itself narrows this, so that a key and a
 *     foreign key keep a common domain however their tables are filtered.
 * @param distinct how many of those it does have
 * @param measured whether the domain comes from statistics, and is not just the table's size
 * @param width in bytes
 */
public record ColumnEstimate(
        double domain,
        double distinct,
        boolean measured,
        double nullFraction,
        Interval range,
        double width,
        Origin origin) {

    private static final double DEFAULT_TEXT_WIDTH = 24;
    private static final double DEFAULT_NULL_FRACTION = 0.01;

    /** One use of a table. Its columns together have no more combinations than it has rows. */
    public static final class Origin {
        private final double rows;

        Origin(double rows) {
            this.rows = rows;
        }

        double rows() {
            return rows;
        }
    }

    static ColumnEstimate unknown(SqlType type, Origin origin) {
        double domain = type.equals(SqlType.BOOLEAN) ? 2 : origin.rows();
        return new ColumnEstimate(domain, domain, false, DEFAULT_NULL_FRACTION, Interval.ALL, widthOf(type), origin);
    }

    static ColumnEstimate constant(SqlType type) {
        return new ColumnEstimate(1, 1, true, 0, Interval.ALL, widthOf(type), new Origin(1));
    }

    static double widthOf(SqlType type) {
        if (type.isText() || type.isNested() || type.equals(SqlType.BINARY)) {
            return DEFAULT_TEXT_WIDTH;
        }
        return Layout.of(type) == Layout.WIDE ? 2 * Long.BYTES : Long.BYTES;
    }

    ColumnEstimate inAtMost(double rows) {
        return distinct <= rows ? this : new ColumnEstimate(domain, rows, measured, nullFraction, range, width, origin);
    }

    /** After a condition on this column that leaves so many of its values, and no NULL. */
    public ColumnEstimate narrowedTo(double values) {
        double narrowed = Math.clamp(values, 1, Math.max(1, domain));
        return new ColumnEstimate(narrowed, Math.min(distinct, narrowed), measured, 0, range, width, origin);
    }

    ColumnEstimate withRange(Interval bounds) {
        return new ColumnEstimate(domain, distinct, measured, nullFraction, bounds, width, origin);
    }

    ColumnEstimate withNullFraction(double fraction) {
        return new ColumnEstimate(domain, distinct, measured, fraction, range, width, origin);
    }

    /** A function of this column has at most as many values, in an unknown range. */
    ColumnEstimate transformedTo(SqlType type) {
        return new ColumnEstimate(domain, distinct, false, nullFraction, Interval.ALL, widthOf(type), origin);
    }
}
