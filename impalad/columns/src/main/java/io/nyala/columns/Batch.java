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

    /** Neighbouring string columns that are slices of one array, as those of a message are, count it once. */
    @SuppressWarnings("ReferenceEquality")
    public long retainedBytes() {
        long bytes = 0;
        byte[] counted = null;
        for (Vector column : columns) {
            bytes += column.retainedBytes();
            if (column instanceof BytesVector slices) {
                bytes -= slices.data() == counted ? slices.data().length : 0;
                counted = slices.data();
            }
        }
        return bytes;
    }
}
