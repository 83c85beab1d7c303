package io.nyala.exec.keys;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.memory.MemoryAccount;
import java.util.List;

/** Numbers distinct keys from 0, in no particular order. NULL is a key like any other, and so is NaN. */
public interface KeyTable {
    int ABSENT = -1;

    static KeyTable of(List<Layout> layouts, MemoryAccount memory) {
        if (layouts.isEmpty()) {
            return new NoKeyTable();
        }
        return layouts.equals(List.of(Layout.LONG)) ? new LongKeyTable(memory) : new ColumnarKeyTable(layouts, memory);
    }

    int size();

    /** Says that all of these keys are about to be put, so that the table need not grow step by step. */
    default void expect(FlatVector[] keys, int count) {}

    /** Writes each row's number into {@code ids}, adding the keys that are new. */
    void put(FlatVector[] keys, int count, int[] ids);

    /** The keys by their numbers. */
    FlatVector[] keys();

    /** A reader for one thread. Many may work at once when nothing is put any more. */
    Finder newFinder();

    interface Finder {
        /** Writes each row's number, or {@link #ABSENT}, into {@code ids}. */
        void find(FlatVector[] keys, int count, int[] ids);
    }
}
