package io.nyala.exec.pipeline;

import java.util.List;

/** Lists of row or column positions. */
public final class Positions {
    private Positions() {}

    public static int[] of(List<Integer> positions) {
        return positions.stream().mapToInt(Integer::intValue).toArray();
    }

    /** The array if it has room for {@code count} positions, or else a new one. Contents are not kept. */
    public static int[] roomFor(int[] positions, int count) {
        return positions.length >= count ? positions : new int[count + (count >> 2)];
    }

    /** Writes {@code count} consecutive positions, into a new array if this one is too short. */
    public static int[] range(int[] positions, int first, int count) {
        int[] range = roomFor(positions, count);
        for (int i = 0; i < count; i++) {
            range[i] = first + i;
        }
        return range;
    }
}
