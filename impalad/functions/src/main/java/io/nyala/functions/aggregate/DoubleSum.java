package io.nyala.functions.aggregate;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;

/** The sum of floating-point numbers. */
final class DoubleSum extends SimpleAccumulator {
    private double[] sums = new double[0];

    DoubleSum(MemoryAccount memory) {
        super(memory);
    }

    @Override
    void grow(int groupCount) {
        sums = memory.grow(sums, groupCount);
    }

    @Override
    void addValues(Groups groups, FlatVector[] arguments) {
        double[] values = ((DoubleVector) arguments[0]).values();
        int[] ids = groups.ids();
        for (int i = 0; i < groups.rows(); i++) {
            sums[ids[i]] += values[i];
        }
    }

    @Override
    FlatVector values(int groupCount) {
        return new DoubleVector(sums, null, groupCount);
    }
}
