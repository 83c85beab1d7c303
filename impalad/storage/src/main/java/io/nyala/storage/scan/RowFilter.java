package io.nyala.storage.scan;

import io.nyala.columns.Batch;

/** A test that rows must pass. An instance belongs to one scanner, so it may keep scratch arrays. */
public interface RowFilter {
    /** The columns that it reads, as positions in {@link ScanSpec#columns}. */
    int[] columns();

    /**
     * Writes the positions of the rows that pass to {@code rows}, in rising order, and returns how many there are. The
     * batch is as wide as {@link ScanSpec#columns}, but only this filter's columns hold values.
     */
    int select(Batch batch, int[] rows);

    /** Whether the query is right without it, as with a runtime filter. If so, it is dropped when it does little. */
    default boolean isOptional() {
        return false;
    }

    /**
     * Whether some value could make it throw, as a zero divisor does. If so, it stays behind the filters that were
     * added before it, which may be its guards.
     */
    default boolean canFail() {
        return false;
    }
}
