package io.nyala.exec.keys;

/** The least and the greatest of some longs. */
public record LongBounds(long min, long max) {
    /** Of none, the least is above the greatest. */
    public static LongBounds of(long[] values, int count) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        return new LongBounds(min, max);
    }
}
