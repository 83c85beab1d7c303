package io.nyala.columns;

/** Copies {@code source[rows[from + i]]} to {@code target[at + i]}, for each {@code i} below {@code count}. */
public final class Gather {
    private Gather() {}

    public static void longs(long[] source, int[] rows, int from, int count, long[] target, int at) {
        for (int i = 0; i < count; i++) {
            target[at + i] = source[rows[from + i]];
        }
    }

    public static void doubles(double[] source, int[] rows, int from, int count, double[] target, int at) {
        for (int i = 0; i < count; i++) {
            target[at + i] = source[rows[from + i]];
        }
    }

    public static void ints(int[] source, int[] rows, int from, int count, int[] target, int at) {
        for (int i = 0; i < count; i++) {
            target[at + i] = source[rows[from + i]];
        }
    }

    public static void booleans(boolean[] source, int[] rows, int from, int count, boolean[] target, int at) {
        for (int i = 0; i < count; i++) {
            target[at + i] = source[rows[from + i]];
        }
    }
}
