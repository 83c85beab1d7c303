package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import java.nio.ByteBuffer;

/** What one group has seen, for a function whose state has no fixed size. It reserves the memory that it grows into. */
interface Summary {
    /** The first argument is not NULL. */
    void add(FlatVector[] arguments, int row);

    /** Adds what {@link #state} gave. */
    void merge(ByteBuffer state);

    /** The buffer's bytes from its start up to its position. */
    ByteBuffer state();

    /** Asking for it, or for the state, does not keep more rows from being added. */
    Value result();
}
