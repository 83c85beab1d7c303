package io.nyala.exec.filter;

import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.VectorSelector;

/** Applies a {@link RuntimeFilter} to vectors, on one thread. */
public final class RuntimeFilterProbe {
    private final boolean empty;
    private final KeySet keys;
    private final VectorSelector flattener = new VectorSelector();
    private final VectorHasher hasher = new VectorHasher();

    RuntimeFilterProbe(boolean empty, KeySet keys) {
        this.empty = empty;
        this.keys = keys;
    }

    /** Writes the ascending positions of the values that pass into {@code rows}, and returns their count. */
    public int select(Vector values, int[] rows) {
        if (empty) {
            return 0;
        }
        FlatVector flat = flattener.flatten(values);
        int size = flat.size();
        int count = switch (keys) {
            case Bitmap bitmap -> bitmap.select(((LongVector) flat).values(), size, rows);
            case BloomFilter bloom -> bloom.select(hasher.hash(size, flat), size, rows);
            case KeySet.Everything _ -> {
                for (int i = 0; i < size; i++) {
                    rows[i] = i;
                }
                yield size;
            }
        };
        boolean[] nulls = flat.nulls();
        if (nulls == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += nulls[rows[kept]] ? 0 : 1;
        }
        return kept;
    }
}
