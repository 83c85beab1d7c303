package io.nyala.exec.keys;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.memory.MemoryAccount;
import java.util.List;

/** An index that takes its keys batch by batch. NULL is a key like any other, and so is NaN. */
public interface KeyTable extends KeyIndex {
    static KeyTable of(List<Layout> layouts, MemoryAccount memory) {
        return of(layouts, 0, memory);
    }

    /** A table that need not grow until it has so many keys. */
    static KeyTable of(List<Layout> layouts, int expectedKeys, MemoryAccount memory) {
        if (layouts.isEmpty()) {
            return new NoKeyTable();
        }
        return layouts.equals(List.of(Layout.LONG))
                ? new LongKeyTable(expectedKeys, memory)
                : new ColumnarKeyTable(layouts, expectedKeys, memory);
    }

    /** Writes each row's number into {@code ids}, adding the keys that are new. */
    void put(FlatVector[] keys, int count, int[] ids);

    /** The keys by their numbers. */
    FlatVector[] keys();
}
