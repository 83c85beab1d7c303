package io.nyala.exec.window;

/** Numbered ranges of positions, none empty and none equal to the one before it. */
final class Ranges {
    static final int EMPTY = -1;

    private final int[] starts;
    private final int[] ends;
    private int size;

    Ranges(int capacity) {
        starts = new int[capacity];
        ends = new int[capacity];
    }

    /** Gives the range's number, or {@link #EMPTY}. A repeat of the last range has that one's number. */
    int add(int start, int end) {
        if (start >= end) {
            return EMPTY;
        }
        if (size == 0 || starts[size - 1] != start || ends[size - 1] != end) {
            starts[size] = start;
            ends[size++] = end;
        }
        return size - 1;
    }

    int size() {
        return size;
    }

    int start(int range) {
        return starts[range];
    }

    int end(int range) {
        return ends[range];
    }
}
