package io.nyala.planner.logical;

/**
 * The choice, by estimates, to send a join's right side to every executor where a shuffle would do too.
 *
 * @param join its number among the joins of the plan, which is the same in every attempt at a query
 * @param breakEvenRows with more rows than this, a shuffle would have moved less
 */
public record Broadcast(int join, double expectedRows, double breakEvenRows) {
    private static final double MAX_ERROR = 4;
    /** Fewer rows are broadcast faster than a query starts again. */
    private static final double MIN_ROWS_TO_START_AGAIN = 2_000_000;

    public boolean isFarAboveEstimate(long rows) {
        return (double) rows > MAX_ERROR * expectedRows;
    }

    public boolean costsMoreThanStartingAgain(long rows) {
        return isFarAboveEstimate(rows) && (double) rows > Math.max(MIN_ROWS_TO_START_AGAIN, MAX_ERROR * breakEvenRows);
    }
}
