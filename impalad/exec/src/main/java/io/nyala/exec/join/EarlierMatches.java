package io.nyala.exec.join;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.aggregate.SubqueryErrors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Which left rows have had a match, where all of them are looked up in one part of the right side after another. */
final class EarlierMatches {
    private final boolean allowsOnlyOne;
    private final MemoryAccount memory;
    private final List<BitSet> byBatch = new ArrayList<>();
    private int batch;
    private boolean isLastPass;

    EarlierMatches(boolean allowsOnlyOne, MemoryAccount memory) {
        this.allowsOnlyOne = allowsOnlyOne;
        this.memory = memory;
    }

    void startPass(boolean isLast) {
        batch = 0;
        isLastPass = isLast;
    }

    /** Adds the earlier matches to those that the next batch has just had. Returns whether no more can come. */
    boolean settle(boolean[] matched, int rows) {
        if (batch == byBatch.size()) {
            memory.reserve(rows / Byte.SIZE + Long.SIZE);
            byBatch.add(new BitSet(rows));
        }
        BitSet earlier = byBatch.get(batch++);
        for (int row = 0; row < rows; row++) {
            if (allowsOnlyOne && matched[row] && earlier.get(row)) {
                throw SubqueryErrors.notScalar();
            }
            matched[row] |= earlier.get(row);
            earlier.set(row, matched[row]);
        }
        return isLastPass;
    }
}
