package io.nyala.exec.filter;

import io.nyala.columns.VectorHasher;

/** A Bloom filter of hashes that sets four bits of one word, so that a test reads memory once. */
record BloomFilter(long[] words) implements KeySet {
    private static final int MAX_WORDS = 1 << 20;
    private static final int VALUES_PER_WORD = 4;

    /** With more values than this, a tenth of all others would pass. */
    static final long MAX_VALUES_PER_WORD = 12;

    static int wordsFor(long values) {
        return (int) Math.min(MAX_WORDS, Long.highestOneBit(Math.max(8, values / VALUES_PER_WORD) * 2 - 1));
    }

    void add(long[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            add(hashes[i]);
        }
    }

    private void add(long hash) {
        words[(int) hash & (words.length - 1)] |= bitsOf(hash);
    }

    /** Adds a bitmap's members, or those of a Bloom filter that is no bigger than this one. */
    void addAll(KeySet other) {
        if (other instanceof Bitmap bitmap) {
            bitmap.forEach(member -> add(VectorHasher.hash(member)));
        } else {
            long[] otherWords = ((BloomFilter) other).words;
            for (int i = 0; i < words.length; i++) {
                words[i] |= otherWords[i & (otherWords.length - 1)];
            }
        }
    }

    int select(long[] hashes, int count, int[] rows) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long missing = bitsOf(hashes[i]) & ~words[(int) hashes[i] & (words.length - 1)];
            rows[kept] = i;
            kept += (int) (((missing | -missing) >>> 63) ^ 1);
        }
        return kept;
    }

    private static long bitsOf(long hash) {
        return 1L << (hash >>> 58) | 1L << (hash >>> 52) | 1L << (hash >>> 46) | 1L << (hash >>> 40);
    }
}
