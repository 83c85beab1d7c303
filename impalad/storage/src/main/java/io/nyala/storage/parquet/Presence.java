package io.nyala.storage.parquet;

import io.nyala.columns.Batch;
import java.util.Arrays;

/** Which of some rows have a value, a bit for each. A row's value is found by counting the bits before it. */
final class Presence {
    // One more than the rows need, so that a run of bits may always touch two words.
    private final long[] words = new long[Batch.DEFAULT_SIZE / Long.SIZE + 1];
    private final int[] valuesBeforeWord = new int[words.length];

    /** Takes the next {@code count} definition levels, and returns how many of the rows have a value. */
    int read(RleDecoder levels, int count) {
        Arrays.fill(words, 0);
        levels.readBits(words, count);
        int values = 0;
        for (int word = 0; word * Long.SIZE < count; word++) {
            valuesBeforeWord[word] = values;
            values += Long.bitCount(words[word]);
        }
        return values;
    }

    /** Says of each of the first {@code count} rows whether it is NULL. */
    void markNulls(int count, boolean[] nulls) {
        Arrays.fill(nulls, 0, count, false);
        for (int first = 0; first < count; first += Long.SIZE) {
            long absent = ~words[first >>> 6] & (-1L >>> Math.max(0, first + Long.SIZE - count));
            for (; absent != 0; absent &= absent - 1) {
                nulls[first + Long.numberOfTrailingZeros(absent)] = true;
            }
        }
    }

    /** The same for the listed rows. Writes the positions of their values too, and returns how many those are. */
    int locate(int[] rows, int selected, boolean[] nulls, int[] positions) {
        int found = 0;
        for (int i = 0; i < selected; i++) {
            int row = rows[i];
            long word = words[row >>> 6];
            int bit = (int) (word >>> row) & 1;
            nulls[i] = bit == 0;
            positions[found] = valuesBeforeWord[row >>> 6] + Long.bitCount(word & ~(-1L << row));
            found += bit;
        }
        return found;
    }
}
