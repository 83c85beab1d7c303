package io.nyala.exec.sort;

/** Sorts unsigned words, each with a row number, from the highest byte in which they differ. */
final class RadixSort {
    private static final int INSERTION_SORT_SIZE = 32;
    private static final int BUCKETS = 256;

    private final long[] words;
    private final int[] rows;
    private final long[] spareWords;
    private final int[] spareRows;

    RadixSort(long[] words, int[] rows) {
        this.words = words;
        this.rows = rows;
        spareWords = new long[words.length];
        spareRows = new int[rows.length];
    }

    void sort(int from, int to) {
        if (to - from <= INSERTION_SORT_SIZE) {
            insertionSort(from, to);
            return;
        }
        long differing = 0;
        for (int i = from; i < to; i++) {
            differing |= words[i] ^ words[from];
        }
        if (differing == 0) {
            return;
        }
        int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(differing));
        int start = from;
        for (int end : distribute(from, to, shift)) {
            sort(start, end);
            start = end;
        }
    }

    /** Orders the range by eight bits, and returns where each bucket ends. */
    private int[] distribute(int from, int to, int shift) {
        int[] next = new int[BUCKETS];
        for (int i = from; i < to; i++) {
            next[(int) (words[i] >>> shift) & (BUCKETS - 1)]++;
        }
        for (int bucket = 0, start = from; bucket < BUCKETS; bucket++) {
            int size = next[bucket];
            next[bucket] = start;
            start += size;
        }
        for (int i = from; i < to; i++) {
            int at = next[(int) (words[i] >>> shift) & (BUCKETS - 1)]++;
            spareWords[at] = words[i];
            spareRows[at] = rows[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
        return next;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = rows[i];
            int at = i;
            for (; at > from && Long.compareUnsigned(words[at - 1], word) > 0; at--) {
                words[at] = words[at - 1];
                rows[at] = rows[at - 1];
            }
            words[at] = word;
            rows[at] = row;
        }
    }
}
