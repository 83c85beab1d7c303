package io.nyala.columns;

import java.util.ArrayList;
import java.util.List;

/** Some rows, as one vector of {@code size} values for each column. There may be rows and no columns. */
public record Batch(Vector[] columns, int size) {
    /** Enough rows to hide the cost of a call, and few enough for a pipeline's vectors to stay in the L2 cache. */
    public static final int DEFAULT_SIZE = 4096;

    /** Keeps the search for shared ids from being quadratic in wide batches. */
    private static final int MAX_DISTANCE_OF_SHARED_IDS = 16;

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

    /** A column shortly before this one whose dictionary vector has the very same array of ids, or -1. */
    @SuppressWarnings("ReferenceEquality")
    public int earlierColumnWithSameIds(int index) {
        if (columns[index] instanceof DictionaryVector coded) {
            for (int i = index - 1; i >= Math.max(0, index - MAX_DISTANCE_OF_SHARED_IDS); i--) {
                if (columns[i] instanceof DictionaryVector other && other.ids() == coded.ids()) {
                    return i;
                }
            }
        }
        return -1;
    }

    /** Neighbouring string columns that are slices of one array, as those of a message are, count it once. */
    @SuppressWarnings("ReferenceEquality")
    public long retainedBytes() {
        long bytes = 0;
        byte[] counted = null;
        List<byte[]> strings = new ArrayList<>();
        for (Vector column : columns) {
            bytes += column.retainedBytes();
            addStrings(column, strings);
        }
        for (byte[] data : strings) {
            bytes -= data == counted ? data.length : 0;
            counted = data;
        }
        return bytes;
    }

    private static void addStrings(Vector vector, List<byte[]> strings) {
        switch (vector) {
            case BytesVector slices -> strings.add(slices.data());
            case ListVector lists -> addStrings(lists.elements(), strings);
            case StructVector structs -> structs.fields().forEach(field -> addStrings(field, strings));
            default -> {}
        }
    }
}
