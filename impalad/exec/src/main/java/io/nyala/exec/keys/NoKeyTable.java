package io.nyala.exec.keys;

import io.nyala.columns.FlatVector;
import java.util.Arrays;

/** For a key of no columns, which all rows share. */
final class NoKeyTable implements KeyTable {
    private int size;

    @Override
    public int size() {
        return size;
    }

    @Override
    public void put(FlatVector[] keys, int count, int[] ids) {
        size = Math.max(size, Math.min(count, 1));
        Arrays.fill(ids, 0, count, 0);
    }

    @Override
    public FlatVector[] keys() {
        return new FlatVector[0];
    }

    @Override
    public Finder newFinder() {
        return (_, count, ids) -> Arrays.fill(ids, 0, count, size == 0 ? ABSENT : 0);
    }
}
