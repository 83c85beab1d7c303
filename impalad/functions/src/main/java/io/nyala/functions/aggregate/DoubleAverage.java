package io.nyala.functions.aggregate;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;

/** The average of integers or floating-point numbers. */
final class DoubleAverage extends Average {
    DoubleAverage(MemoryAccount memory) {
        super(memory, new DoubleSum(memory));
    }

    @Override
    FlatVector divide(FlatVector sums, long[] counts) {
        double[] totals = ((DoubleVector) sums).values();
        double[] averages = memory.grow(new double[0], sums.size());
        for (int i = 0; i < sums.size(); i++) {
            averages[i] = totals[i] / (double) counts[i];
        }
        return new DoubleVector(averages, sums.nulls(), sums.size());
    }
}
