package io.nyala.columns;

/** The values of one column for some rows. Arrays may be longer than {@link #size}, and readers never write them. */
public sealed interface Vector permits FlatVector, DictionaryVector, ConstantVector {
    int size();

    Layout layout();

    boolean isNull(int row);

    /** False only if no row is NULL. */
    boolean mayHaveNulls();

    /** The bytes of all arrays that this vector keeps alive. */
    long retainedBytes();

    /** One row's value as an object: for tests and cold paths. */
    Value valueAt(int row);
}
