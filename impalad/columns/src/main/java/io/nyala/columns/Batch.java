package io.nyala.columns;

/** Some rows, as one vector of {@code size} values for each column. There may be rows and no columns. */
public record Batch(Vector[] columns, int size) {
    /** Enough rows to hide the cost of a call, and few enough for a pipeline's vectors to stay in the L2 cache. */
    public static final int DEFAULT_SIZE = 4096;

    public Vector column(int index) {
        return columns[index];
    }

    public int width() {
        return columns.length;
    }

    /** The given columns, in that order. */
    public Batch project(int[] indexes) {
        Vector[] chosen = new Vector[indexes.length];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = columns[indexes[i]];
        }
        return new Batch(chosen, size);
    }

    public long retainedBytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
