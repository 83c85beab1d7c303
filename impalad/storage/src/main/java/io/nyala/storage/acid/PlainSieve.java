package io.nyala.storage.acid;

import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.format.Sieve;
import java.util.List;

/** Drops deleted rows from a stripe that stores no ids, and whose first row has {@code firstId}. */
record PlainSieve(RowIds deleted, long firstId) implements Sieve {

    @Override
    public List<Integer> columns() {
        return List.of();
    }

    @Override
    public Pass start(RowGroupData data) {
        RowIds.Cursor cursor = deleted.new Cursor();
        return (firstRow, count, kept) -> {
            int size = 0;
            for (int i = 0; i < count; i++) {
                kept[size] = i;
                size += cursor.contains(firstId + firstRow + i) ? 0 : 1;
            }
            return size;
        };
    }
}
