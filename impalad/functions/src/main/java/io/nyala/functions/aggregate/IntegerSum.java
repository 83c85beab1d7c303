package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;

/** The sum of integers, which wraps around as BIGINT addition does. */
final class IntegerSum extends SimpleAccumulator {
    private long[] sums = new long[0];

    IntegerSum(MemoryAccount memory) {
        super(memory);
    }

    static void addTo(long[] sums, Groups groups, long[] values) {
        if (groups.isSingle()) {
            long sum = 0;
            for (int i = 0; i < groups.rows(); i++) {
                sum += values[i];
            }
            sums[0] += sum;
            return;
        }
        int[] ids = groups.ids();
        for (int i = 0; i < groups.rows(); i++) {
            sums[ids[i]] += values[i];
        }
    }

    @Override
    void grow(int groupCount) {
        sums = memory.grow(sums, groupCount);
    }

    @Override
    void addValues(Groups groups, FlatVector[] arguments) {
        addTo(sums, groups, ((LongVector) arguments[0]).values());
    }

    @Override
    FlatVector values(int groupCount) {
        return new LongVector(sums, null, groupCount);
    }
}
