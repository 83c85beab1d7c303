package io.nyala.columns;

import org.jspecify.annotations.Nullable;

/** A vector with an array slot for each row. The slot of a NULL holds an arbitrary value that is safe to read. */
public sealed interface FlatVector extends Vector
        permits LongVector, DoubleVector, WideVector, BytesVector, NestedVector {
    /** True for each row that is NULL. If there is no array, no row is. */
    boolean @Nullable [] nulls();

    /** The same values, with other NULLs. */
    FlatVector withNulls(boolean @Nullable [] nulls);

    @Override
    default boolean isNull(int row) {
        boolean[] nulls = nulls();
        return nulls != null && nulls[row];
    }

    @Override
    default boolean mayHaveNulls() {
        return nulls() != null;
    }
}
