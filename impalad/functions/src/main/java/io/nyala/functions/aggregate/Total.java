package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;

/** A sum of integers or truths that is 0, and not NULL, without values. */
final class Total implements Accumulator {
    private final IntegerSum sum;

    Total(MemoryAccount memory) {
        sum = new IntegerSum(memory);
    }

    @Override
    public void add(Groups groups, FlatVector[] arguments) {
        sum.add(groups, arguments);
    }

    @Override
    public void merge(Groups groups, FlatVector[] states) {
        sum.merge(groups, states);
    }

    @Override
    public FlatVector[] states(int groupCount) {
        return new FlatVector[] {results(groupCount)};
    }

    @Override
    public FlatVector results(int groupCount) {
        return sum.results(groupCount).withNulls(null);
    }
}
