package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;

/** {@code count(*)} and {@code count(x)}. */
final class Count implements Accumulator {
    private final MemoryAccount memory;
    private long[] counts = new long[0];

    Count(MemoryAccount memory) {
        this.memory = memory;
    }

    @Override
    public void add(Groups groups, FlatVector[] arguments) {
        counts = memory.grow(counts, groups.groupCount());
        boolean[] nulls = arguments.length == 0 ? null : arguments[0].nulls();
        int[] ids = groups.ids();
        if (nulls != null) {
            for (int i = 0; i < groups.rows(); i++) {
                counts[ids[i]] += nulls[i] ? 0 : 1;
            }
        } else if (groups.isSingle()) {
            counts[0] += groups.rows();
        } else {
            for (int i = 0; i < groups.rows(); i++) {
                counts[ids[i]]++;
            }
        }
    }

    @Override
    public void merge(Groups groups, FlatVector[] states) {
        counts = memory.grow(counts, groups.groupCount());
        IntegerSum.addTo(counts, groups, ((LongVector) states[0]).values());
    }

    @Override
    public FlatVector[] states(int groupCount) {
        return new FlatVector[] {results(groupCount)};
    }

    @Override
    public LongVector results(int groupCount) {
        counts = memory.grow(counts, groupCount);
        return new LongVector(counts, null, groupCount);
    }
}
