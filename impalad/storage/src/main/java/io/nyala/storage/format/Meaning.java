package io.nyala.storage.format;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;

/** What a table format makes of a column, where the file alone does not tell. */
public sealed interface Meaning {
    /** All rows have this value, and nothing is read. */
    record Constant(Value value) implements Meaning {}

    /** All rows have one value, which lies outside the range of the column's type. */
    record ConstantOutOfRange() implements Meaning {}

    /** The stored scalars stand for others. */
    non-sealed interface Mapping extends Meaning {
        SqlType storedType();

        /** Keeps the NULLs, and overwrites no array. Runs {@code outOfRange} before it makes a value NULL. */
        FlatVector apply(FlatVector stored, Runnable outOfRange);

        ColumnStatistics apply(ColumnStatistics stored);
    }
}
