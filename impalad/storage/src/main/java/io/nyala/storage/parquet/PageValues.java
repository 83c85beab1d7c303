package io.nyala.storage.parquet;

import io.nyala.columns.Vector;

/** The values of data pages, in their SQL type. They are counted without the NULLs. */
sealed interface PageValues permits DirectValues, DictionaryValues {
    void open(DataPage page);

    void skip(int count);

    /** Moves past {@code count} values, and returns the {@code selected} ones, at least one, at {@code positions}. */
    Vector read(int count, int[] positions, int selected);

    /** What was just read, with NULLs put in between to make {@code size} rows. It may write to {@code nulls}. */
    Vector spread(Vector dense, boolean[] nulls, int size);

    Vector nulls(int size);
}
