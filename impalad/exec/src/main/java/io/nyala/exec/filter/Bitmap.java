package io.nyala.exec.filter;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** An exact set of integers: bit {@code i} stands for {@code 64 * firstWord + i}. */
record Bitmap(long firstWord, long[] words) implements KeySet {
    // 8 MB, which is also the most that a Bloom filter takes.
    private static final long MAX_WORDS = 1 << 20;
    // A bitmap this small is cheap however few bits it has set.
    private static final long FREE_WORDS = 1 << 17;

    /** The words that a bitmap from {@code min} to {@code max} needs, or 0 if a Bloom filter is the better choice. */
    static int wordsFor(long min, long max, long values) {
        long words = (max >> 6) - (min >> 6) + 1;
        return words <= Math.min(MAX_WORDS, FREE_WORDS + 4 * values) ? (int) words : 0;
    }

    void add(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            words[(int) ((values[i] >> 6) - firstWord)] |= 1L << values[i];
        }
    }

    int select(long[] values, int count, int[] rows) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long word = (values[i] >> 6) - firstWord;
            // All ones if the word is outside the bitmap. Without a branch, since that is often unpredictable.
            long outside = (word | (words.length - 1 - word)) >> 63;
            rows[kept] = i;
            kept += (int) ((words[(int) (word & ~outside)] & ~outside) >>> values[i]) & 1;
        }
        return kept;
    }

    long cardinality() {
        return Arrays.stream(words).map(Long::bitCount).sum();
    }

    /** In ascending order. There may be too many to list: an array of them is up to 64 times the bitmap's size. */
    void forEach(LongConsumer action) {
        for (int i = 0; i < words.length; i++) {
            for (long rest = words[i]; rest != 0; rest &= rest - 1) {
                action.accept(((firstWord + i) << 6) + Long.numberOfTrailingZeros(rest));
            }
        }
    }

    /** Nothing if the two lie too far apart. */
    @Nullable
    Bitmap union(Bitmap other) {
        long first = Math.min(firstWord, other.firstWord);
        long length = Math.max(firstWord + words.length, other.firstWord + other.words.length) - first;
        if (length > MAX_WORDS) {
            return null;
        }
        long[] both = new long[(int) length];
        for (Bitmap part : List.of(this, other)) {
            int offset = (int) (part.firstWord - first);
            for (int i = 0; i < part.words.length; i++) {
                both[offset + i] |= part.words[i];
            }
        }
        return new Bitmap(first, both);
    }
}
