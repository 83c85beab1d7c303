package io.nyala.exec.join;

import io.nyala.columns.Batch;
import io.nyala.columns.Gather;
import io.nyala.exec.keys.KeyIndex;
import io.nyala.exec.pipeline.Positions;

/** Lists the pairs of rows with equal keys for one left batch, a bounded number at a time. */
final class Pairs {
    private final int capacity;
    private int[] left = new int[0];
    private int[] right = new int[0];
    private int count;

    private int rows;
    private int nextRow;
    // How many of the next row's matches are listed already.
    private int listed;
    private boolean oneForEachRow;

    Pairs(int capacity) {
        this.capacity = capacity;
    }

    void start(int leftRows) {
        rows = leftRows;
        nextRow = 0;
        listed = 0;
    }

    boolean hasMore() {
        return nextRow < rows;
    }

    /** Replaces the pairs by the next ones. A row whose key is set to absent meanwhile gets no more. */
    void advance(int[] keyIds, JoinIndex index) {
        int room = index.isUnique() ? rows : capacity;
        left = Positions.roomFor(left, room);
        right = Positions.roomFor(right, room);
        int[] firstByKey = index.firstByKey();
        if (firstByKey == null) {
            listUnique(keyIds, index.rowsByKey());
        } else {
            listAll(keyIds, firstByKey, index.rowsByKey());
        }
        oneForEachRow = index.isUnique() && count == rows;
    }

    private void listUnique(int[] keyIds, int[] rowsByKey) {
        int found = 0;
        for (int row = 0; row < rows; row++) {
            left[found] = row;
            found += ~keyIds[row] >>> 31;
        }
        for (int i = 0; i < found; i++) {
            right[i] = rowsByKey[keyIds[left[i]]];
        }
        count = found;
        nextRow = rows;
    }

    private void listAll(int[] keyIds, int[] firstByKey, int[] rowsByKey) {
        int found = 0;
        for (; nextRow < rows; nextRow++, listed = 0) {
            int key = keyIds[nextRow];
            if (key == KeyIndex.ABSENT) {
                continue;
            }
            int from = firstByKey[key] + listed;
            int taken = Math.min(firstByKey[key + 1] - from, capacity - found);
            for (int i = 0; i < taken; i++) {
                left[found + i] = nextRow;
                right[found + i] = rowsByKey[from + i];
            }
            found += taken;
            if (from + taken < firstByKey[key + 1]) {
                listed += taken;
                break;
            }
        }
        count = found;
    }

    /** Keeps the pairs at these ascending positions. */
    void keep(int[] positions, int kept) {
        if (kept < count) {
            Gather.ints(left, positions, 0, kept, left, 0);
            Gather.ints(right, positions, 0, kept, right, 0);
            count = kept;
            oneForEachRow = false;
        }
    }

    int count() {
        return count;
    }

    int[] left() {
        return left;
    }

    int[] right() {
        return right;
    }

    Batch assemble(JoinColumns columns, Batch leftBatch, Batch rightBatch) {
        return columns.assemble(
                new JoinColumns.Side(leftBatch, oneForEachRow ? null : left),
                new JoinColumns.Side(rightBatch, right),
                null,
                count);
    }
}
