package io.nyala.columns;

/** Measures what no number of rows bounds in a copy of them: the bytes of strings and the elements of lists. */
public final class CopySize {
    private CopySize() {}

    public static long of(Vector vector) {
        return switch (vector) {
            case FlatVector flat -> of(flat, 0, flat.size());
            case ConstantVector constant -> constant.size() * of(constant.value(), 0, 1);
            case DictionaryVector coded -> of(coded.dictionary(), coded.ids(), coded.size());
        };
    }

    private static long of(FlatVector vector, int[] rows, int count) {
        long bytes = 0;
        if (vector instanceof BytesVector slices) {
            for (int i = 0; i < count; i++) {
                bytes += slices.lengths()[rows[i]];
            }
        } else if (vector instanceof NestedVector) {
            for (int i = 0; i < count; i++) {
                bytes += of(vector, rows[i], rows[i] + 1);
            }
        }
        return bytes;
    }

    private static long of(FlatVector vector, int from, int to) {
        long bytes = 0;
        switch (vector) {
            case LongVector _, DoubleVector _, WideVector _ -> {}
            case BytesVector slices -> {
                for (int row = from; row < to; row++) {
                    bytes += slices.lengths()[row];
                }
            }
            case ListVector lists -> {
                long slot = slotBytes(lists.elements());
                for (int row = from; row < to; row++) {
                    int start = lists.starts()[row];
                    bytes += slot * lists.length(row) + of(lists.elements(), start, start + lists.length(row));
                }
            }
            case StructVector structs -> {
                for (FlatVector field : structs.fields()) {
                    bytes += of(field, from, to);
                }
            }
        }
        return bytes;
    }

    /** The bytes that every row takes, with its flag for NULL. */
    private static long slotBytes(FlatVector vector) {
        long bytes = 1;
        if (vector instanceof StructVector structs) {
            for (FlatVector field : structs.fields()) {
                bytes += slotBytes(field);
            }
            return bytes;
        }
        return bytes + (vector instanceof WideVector ? 2 * Long.BYTES : Long.BYTES);
    }
}
