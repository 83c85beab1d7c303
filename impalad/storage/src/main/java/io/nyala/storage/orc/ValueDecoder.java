package io.nyala.storage.orc;

import io.nyala.columns.Vector;
import org.jspecify.annotations.Nullable;

/** Decodes the values of a column in a stripe. The streams hold nothing for a NULL, so NULLs are not counted here. */
interface ValueDecoder {
    /**
     * Moves past the next {@code count} values, and returns a vector of {@code size} rows.
     *
     * @param picks for each row, which of the values it gets; they may repeat and never descend. Null for all in turn
     * @param nulls the rows that are NULL whatever they get, or null if none is
     */
    Vector next(int count, int @Nullable [] picks, int size, boolean @Nullable [] nulls);

    void skip(long count);

    void seek(Positions positions);
}
