package io.nyala.exec.keys;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;
import org.jspecify.annotations.Nullable;

/**
 * For a key of one long. While the keys lie close together it indexes an array by them, and otherwise it hashes them
 * with linear probing. It changes between the two as keys come.
 */
final class LongKeyTable implements KeyTable, KeyIndex.Finder {
    private static final long FREE_SPAN = 1 << 16;
    private static final long MAX_SPAN = 1 << 28;
    // At 4 bytes an entry, about twice the memory of hashing.
    private static final long SPAN_PER_KEY = 24;
    /** A table with fewer slots stays in the nearest caches. */
    private static final int MIN_SLOTS_TO_FETCH_AHEAD = 1 << 16;

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final int expectedKeys;
    private final MemoryAccount memory;
    private long[] keys = new long[0];
    private int size;
    private int nullId = ABSENT;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    // Both forms store a key's number plus one, so that zero is an empty place. Only one is in use.
    private int[] direct = new int[0];
    private long base;
    // Pairs of key and number.
    private long[] slots = new long[0];
    private int shift;
    private int sizeToReconsider;

    LongKeyTable(int expectedKeys, MemoryAccount memory) {
        this.expectedKeys = expectedKeys;
        keys = memory.grow(keys, expectedKeys);
        this.memory = memory;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void put(FlatVector[] columns, int count, int[] ids) {
        LongVector column = (LongVector) columns[0];
        prepare(column, count);
        keys = memory.grow(keys, (long) size + count);
        fetchAhead(column.values(), count, ids);
        boolean[] nulls = column.nulls();
        if (nulls == null) {
            putRange(column.values(), 0, count, ids);
            return;
        }
        for (int row = 0; row < count; row++) {
            if (nulls[row]) {
                nullId = nullId == ABSENT ? size++ : nullId;
                ids[row] = nullId;
            } else {
                putRange(column.values(), row, row + 1, ids);
            }
        }
    }

    private void putRange(long[] values, int from, int to, int[] ids) {
        if (isHashed()) {
            putHashed(values, from, to, ids);
        } else {
            putDirect(values, from, to, ids);
        }
    }

    private void putDirect(long[] values, int from, int to, int[] ids) {
        int[] entries = direct;
        int next = size;
        for (int row = from; row < to; row++) {
            int at = (int) (values[row] - base);
            // Arithmetic for a branch, which short runs of equal keys would mispredict.
            int isNew = (entries[at] - 1) >>> 31;
            keys[next] = values[row];
            next += isNew;
            int entry = entries[at] + (next & -isNew);
            entries[at] = entry;
            ids[row] = entry - 1;
        }
        size = next;
    }

    private void putHashed(long[] values, int from, int to, int[] ids) {
        for (int row = from; row < to; row++) {
            int at = slotOf(values[row]);
            if (slots[at + 1] == 0) {
                keys[size] = values[row];
                slots[at] = values[row];
                slots[at + 1] = ++size;
            }
            ids[row] = (int) slots[at + 1] - 1;
            if (size > slots.length / 4) {
                rebuildHashed(2L * size - 2);
            }
        }
    }

    /** The place of the key, or the empty one where it belongs. */
    private int slotOf(long key) {
        int at = homeOf(key);
        while (slots[at] != key && slots[at + 1] != 0) {
            at = (at + 2) & (slots.length - 1);
        }
        return at;
    }

    private int homeOf(long key) {
        return (int) (((key ^ (key >>> 32)) * MULTIPLIER) >>> shift) & ~1;
    }

    /** Reads each key's first slot in a loop without branches, so that the cache misses of many rows overlap. */
    private void fetchAhead(long[] values, int count, int[] scratch) {
        for (int row = 0; slots.length >= MIN_SLOTS_TO_FETCH_AHEAD && row < count; row++) {
            scratch[row] = (int) slots[homeOf(values[row])];
        }
    }

    private boolean isHashed() {
        return slots.length > 0;
    }

    /** Chooses the form that suits the keys so far together with these. */
    private void prepare(LongVector column, int count) {
        long oldMin = min;
        widenBounds(column.values(), column.nulls(), count);
        long span = max - min + 1;
        if (min > max || (isHashed() ? size < sizeToReconsider : directRangeHoldsAll())) {
            return;
        }
        if (span > 0 && span <= Math.min(MAX_SPAN, FREE_SPAN + SPAN_PER_KEY * ((long) size + count))) {
            long slack = size == 0 ? 0 : span / 2;
            rebuildDirect(min < oldMin ? min - slack : min, (int) (span + slack));
        } else if (!isHashed()) {
            rebuildHashed(Math.max(expectedKeys, (long) size + Math.min(count, Batch.DEFAULT_SIZE)));
        }
        sizeToReconsider = (int) Math.min(Integer.MAX_VALUE, 2L * size + count);
    }

    /** The range may wrap around the ends of a long, and then hold both bounds but not what lies between them. */
    private boolean directRangeHoldsAll() {
        return isInDirectRange(min) && isInDirectRange(max) && min - base <= max - base;
    }

    private boolean isInDirectRange(long key) {
        return Long.compareUnsigned(key - base, direct.length) < 0;
    }

    private void widenBounds(long[] values, boolean @Nullable [] nulls, int count) {
        long least = min;
        long greatest = max;
        for (int row = 0; row < count; row++) {
            if (nulls == null || !nulls[row]) {
                least = Math.min(least, values[row]);
                greatest = Math.max(greatest, values[row]);
            }
        }
        min = least;
        max = greatest;
    }

    private void rebuildDirect(long first, int length) {
        dropIndex();
        direct = memory.grow(direct, length);
        base = first;
        for (int id = 0; id < size; id++) {
            if (id != nullId) {
                direct[(int) (keys[id] - base)] = id + 1;
            }
        }
    }

    private void rebuildHashed(long capacity) {
        dropIndex();
        slots = memory.grow(slots, 4 * Long.highestOneBit(Math.max(8, capacity) * 2 - 1));
        shift = Long.numberOfLeadingZeros(slots.length) + 1;
        for (int id = 0; id < size; id++) {
            if (id != nullId) {
                int at = slotOf(keys[id]);
                slots[at] = keys[id];
                slots[at + 1] = id + 1L;
            }
        }
    }

    private void dropIndex() {
        memory.release((long) Integer.BYTES * direct.length + (long) Long.BYTES * slots.length);
        direct = new int[0];
        slots = new long[0];
    }

    @Override
    public FlatVector[] keys() {
        boolean[] nulls = null;
        if (nullId != ABSENT) {
            nulls = memory.grow(new boolean[0], size);
            nulls[nullId] = true;
        }
        return new FlatVector[] {new LongVector(keys, nulls, size)};
    }

    @Override
    public Finder newFinder() {
        return this;
    }

    @Override
    public void find(FlatVector[] columns, int count, int[] ids) {
        long[] values = ((LongVector) columns[0]).values();
        if (isHashed()) {
            fetchAhead(values, count, ids);
            findHashed(values, count, ids);
        } else {
            findDirect(values, count, ids);
        }
        boolean[] nulls = columns[0].nulls();
        for (int row = 0; nulls != null && row < count; row++) {
            ids[row] = nulls[row] ? nullId : ids[row];
        }
    }

    private void findHashed(long[] values, int count, int[] ids) {
        for (int row = 0; row < count; row++) {
            ids[row] = (int) slots[slotOf(values[row]) + 1] - 1;
        }
    }

    private void findDirect(long[] values, int count, int[] ids) {
        for (int row = 0; row < count; row++) {
            ids[row] = isInDirectRange(values[row]) ? direct[(int) (values[row] - base)] - 1 : ABSENT;
        }
    }
}
