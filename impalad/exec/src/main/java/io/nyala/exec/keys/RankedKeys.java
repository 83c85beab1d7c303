package io.nyala.exec.keys;

import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;
import java.util.Optional;

/**
 * Longs that are all known at once and do not lie far apart, as a bitmap in which a key's number is the count of the bits
 * before its own. It takes two bits for each value of the range, so it stays in caches that a hash table would outgrow.
 */
final class RankedKeys implements KeyIndex, KeyIndex.Finder {
    private static final long FREE_SPAN = 1 << 18;
    // Then it takes about the memory of hashing.
    private static final long SPAN_PER_KEY = 192;
    private static final int KEYS_PER_WORD_BITS = 5;

    private final long min;
    private final long span;
    // The low half of a word has the bits of 32 keys, and the high half the count of all keys before those.
    private final long[] words;
    private final int size;

    private RankedKeys(long[] keys, int count, long min, long span, MemoryAccount memory) {
        this.min = min;
        this.span = span;
        words = memory.grow(new long[0], (span >>> KEYS_PER_WORD_BITS) + 1);
        for (int i = 0; i < count; i++) {
            long offset = keys[i] - min;
            words[(int) (offset >>> KEYS_PER_WORD_BITS)] |= 1L << (offset & 31);
        }
        int before = 0;
        for (int i = 0; i < words.length; i++) {
            long bits = words[i];
            words[i] = (long) before << Integer.SIZE | bits;
            before += Long.bitCount(bits);
        }
        size = before;
    }

    static Optional<RankedKeys> tryFor(FlatVector column, MemoryAccount memory) {
        if (!(column instanceof LongVector(long[] keys, boolean[] nulls, int count)) || nulls != null || count == 0) {
            return Optional.empty();
        }
        LongBounds bounds = LongBounds.of(keys, count);
        long span = bounds.max() - bounds.min() + 1;
        return span > 0 && span <= Math.min(1L << Integer.SIZE, FREE_SPAN + SPAN_PER_KEY * count)
                ? Optional.of(new RankedKeys(keys, count, bounds.min(), span, memory))
                : Optional.empty();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Finder newFinder() {
        return this;
    }

    /** Without a branch, since whether a key is there is often unpredictable. */
    @Override
    public void find(FlatVector[] keys, int count, int[] ids) {
        long[] values = ((LongVector) keys[0]).values();
        for (int row = 0; row < count; row++) {
            long offset = values[row] - min;
            long outside = (offset | (span - offset)) >> 63;
            // The bit after the last key's is clear, and stands for all values outside.
            long place = (offset & ~outside) | (span & outside);
            long word = words[(int) (place >>> KEYS_PER_WORD_BITS)];
            int upToKey = (int) word << ~(int) place;
            ids[row] = ((int) (word >>> Integer.SIZE) + Integer.bitCount(upToKey) - 1) | ~(upToKey >> 31);
        }
        boolean[] nulls = keys[0].nulls();
        for (int row = 0; nulls != null && row < count; row++) {
            ids[row] = nulls[row] ? ABSENT : ids[row];
        }
    }
}
