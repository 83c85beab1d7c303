package io.nyala.storage.format;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;

/**
 * Decodes one column of one row group, from first row to last. A vector is valid until the reader's next call, and a
 * read covers from 1 to {@link Batch#DEFAULT_SIZE} rows.
 *
 * <p>Pooled buffers hold old bytes after the data, so a reader checks lengths itself and cannot rely on an array's
 * bounds. A dictionary outlives the row group, so it is never in a pooled buffer.
 */
public interface ColumnReader {
    /** The next {@code count} rows. */
    Vector read(int count);

    /**
     * Moves past the next {@code count} rows, and returns the {@code selected} of them that {@code rows} lists. Those
     * rise strictly, count from 0, and are at least one.
     */
    Vector read(int count, int[] rows, int selected);

    /** Moves past rows. The work should wait for the next read, which may never come or may be pages further on. */
    void skip(long count);
}
