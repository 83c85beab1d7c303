package io.nyala.exec.keys;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;
import java.util.List;

/**
 * For keys of any columns, which it stores as columns too. A batch goes through in rounds: every row finds a slot
 * with its hash, the candidates are compared a column at a time, and the few that differ try again further on.
 */
final class ColumnarKeyTable implements KeyTable {
    private static final long TAG = 0xFFFF_FFFF_0000_0000L;

    private final MemoryAccount memory;
    private final VectorBuilder[] stored;
    private final Search writer = new Search();
    // The hash's upper half, whose top bits also give the slot, and the key's number plus one.
    private long[] slots = new long[0];
    private int shift;
    private int size;

    ColumnarKeyTable(List<Layout> layouts, int expectedKeys, MemoryAccount memory) {
        this.memory = memory;
        stored =
                layouts.stream().map(layout -> VectorBuilder.of(layout, memory)).toArray(VectorBuilder[]::new);
        makeRoom(Math.max(1, expectedKeys));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void put(FlatVector[] keys, int count, int[] ids) {
        makeRoom(count);
        writer.run(keys, count, ids, true);
    }

    @Override
    public FlatVector[] keys() {
        FlatVector[] keys = new FlatVector[stored.length];
        Arrays.setAll(keys, column -> stored[column].build());
        return keys;
    }

    @Override
    public Finder newFinder() {
        Search search = new Search();
        return (keys, count, ids) -> search.run(keys, count, ids, false);
    }

    private void makeRoom(int count) {
        long needed = 2 * ((long) size + count);
        if (needed <= slots.length) {
            return;
        }
        long[] old = slots;
        slots = memory.grow(new long[0], Long.highestOneBit(2 * needed - 1));
        shift = Long.numberOfLeadingZeros(slots.length) + 1;
        for (long slot : old) {
            if (slot != 0) {
                int at = (int) (slot >>> shift);
                while (slots[at] != 0) {
                    at = (at + 1) & (slots.length - 1);
                }
                slots[at] = slot;
            }
        }
        memory.release((long) Long.BYTES * old.length);
    }

    /** One thread's scratch arrays. */
    private final class Search {
        private final VectorHasher hasher = new VectorHasher();
        private int[] places = new int[0];
        private int[] pending = new int[0];
        private int[] added = new int[0];
        private boolean[] differs = new boolean[0];

        void run(FlatVector[] keys, int count, int[] ids, boolean adding) {
            if (places.length < count) {
                places = new int[count];
                pending = new int[count];
                added = new int[count];
                differs = new boolean[count];
            }
            long[] hashes = hasher.hash(count, keys);
            for (int row = 0; row < count; row++) {
                places[row] = (int) (hashes[row] >>> shift);
                pending[row] = row;
                // Nothing waits for this read, so the cache misses of many rows overlap.
                ids[row] = (int) slots[places[row]];
            }
            for (int left = count; left > 0; ) {
                int before = size;
                int candidates = probe(hashes, left, ids, adding);
                for (int column = 0; column < keys.length; column++) {
                    if (size > before) {
                        stored[column].appendRows(keys[column], added, 0, size - before);
                    }
                    KeyComparison.markDifferent(
                            keys[column], pending, candidates, stored[column].build(), ids, differs);
                }
                left = keepDifferent(candidates);
            }
        }

        /** Settles the rows that reach an empty slot, and leaves those pending that have a candidate. */
        private int probe(long[] hashes, int count, int[] ids, boolean adding) {
            long[] table = slots;
            int before = size;
            int candidates = 0;
            for (int i = 0; i < count; i++) {
                int row = pending[i];
                long tag = hashes[row] & TAG;
                int at = places[row];
                while (table[at] != 0 && (table[at] & TAG) != tag) {
                    at = (at + 1) & (table.length - 1);
                }
                if (table[at] != 0) {
                    places[row] = at;
                    pending[candidates++] = row;
                } else if (adding) {
                    added[size - before] = row;
                    table[at] = tag | ++size;
                }
                ids[row] = (int) table[at] - 1;
            }
            return candidates;
        }

        private int keepDifferent(int candidates) {
            int left = 0;
            for (int i = 0; i < candidates; i++) {
                if (differs[i]) {
                    differs[i] = false;
                    int row = pending[i];
                    places[row] = (places[row] + 1) & (slots.length - 1);
                    pending[left++] = row;
                }
            }
            return left;
        }
    }
}
