package io.nyala.storage.format;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.VectorSelector;

/**
 * Reads a {@link Projection} of a nested column. A STRUCT comes as a struct of the wanted parts, and an ARRAY or a MAP
 * as a list of such structs.
 *
 * <p>A format supplies runs of whole rows. Rows that lie close together are read as one run, and picked from it.
 */
public abstract class NestedReader implements ColumnReader {
    /** About how many elements a collection may bring to a batch, unless a single row has more. */
    public static final int MAX_ELEMENTS = 8 * Batch.DEFAULT_SIZE;

    /** Decoding this many unwanted rows costs less than starting another run. */
    private static final int MAX_GAP = 16;

    private final VectorSelector selector = new VectorSelector();
    private final int[] positions = new int[Batch.DEFAULT_SIZE];
    private long nextRow;

    /** How many of the next {@code count} rows make a batch of a bounded size: at least one. */
    public final int rowsThatFit(int count) {
        return Math.max(1, rowsThatFit(nextRow, count));
    }

    @Override
    public final FlatVector read(int count) {
        clear();
        append(nextRow, count);
        nextRow += count;
        return build();
    }

    @Override
    public final FlatVector read(int count, int[] rows, int selected) {
        clear();
        int size = 0;
        for (int next = 0; next < selected; ) {
            int first = rows[next];
            do {
                positions[next] = size + rows[next] - first;
                next++;
            } while (next < selected && rows[next] - rows[next - 1] <= MAX_GAP);
            int length = rows[next - 1] - first + 1;
            append(nextRow + first, length);
            size += length;
        }
        nextRow += count;
        return size == selected ? build() : selector.selectFlat(build(), positions, selected);
    }

    @Override
    public final void skip(long count) {
        nextRow += count;
    }

    // Rows count from the start of the row group, and no call goes back to one that was appended or passed over.

    protected abstract int rowsThatFit(long firstRow, int count);

    protected abstract void clear();

    protected abstract void append(long firstRow, int count);

    /** The rows that were appended since the last clear. It is called once for them. */
    protected abstract FlatVector build();
}
