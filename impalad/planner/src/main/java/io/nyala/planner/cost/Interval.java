package io.nyala.planner.cost;

/** The numbers that a column's values lie between. An unknown bound is infinite. */
public record Interval(double min, double max) {
    static final Interval ALL = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    boolean isBounded() {
        return Double.isFinite(min) && Double.isFinite(max);
    }

    double length() {
        return max - min;
    }

    Interval times(double factor) {
        return new Interval(min * factor, max * factor);
    }

    Interval intersect(Interval other) {
        return new Interval(/* min= */ Math.max(min, other.min), /* max= */ Math.min(max, other.max));
    }
}
