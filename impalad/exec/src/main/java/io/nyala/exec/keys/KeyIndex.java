package io.nyala.exec.keys;

import io.nyala.columns.FlatVector;

/** Finds the numbers of distinct keys, which count from 0 in no particular order. */
public interface KeyIndex {
    int ABSENT = -1;

    int size();

    /** A reader for one thread. Many may work at once while no key is added. */
    Finder newFinder();

    interface Finder {
        /** Writes each row's number, or {@link #ABSENT}, into {@code ids}. */
        void find(FlatVector[] keys, int count, int[] ids);
    }
}
