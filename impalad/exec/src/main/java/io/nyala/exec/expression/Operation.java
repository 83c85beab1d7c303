package io.nyala.exec.expression;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;

/** A computation that needs all of its arguments for every row, unlike AND or CASE. */
interface Operation {
    /** Computes some rows of a vector of {@code size} values. */
    FlatVector apply(Vector[] arguments, Rows rows, int size);

    /** Computes all of some values that perhaps no row has. So it fails where {@link #apply} would warn. */
    default FlatVector applyAhead(Vector[] arguments, int size) {
        return apply(arguments, Rows.first(size), size);
    }

    /** As {@link Node#select}. */
    default int select(Vector[] arguments, Rows rows, int size, int[] selected) {
        return rows.pickTrue(apply(arguments, rows, size), selected);
    }
}
