package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;

/** Makes an accumulator that ignores rows whose first argument is NULL ignore those in which any argument is. */
final class CompleteRows implements Accumulator {
    private final Accumulator inner;
    private boolean[] incomplete = new boolean[0];

    CompleteRows(Accumulator inner) {
        this.inner = inner;
    }

    @Override
    public void add(Groups groups, FlatVector[] arguments) {
        if (Arrays.stream(arguments).noneMatch(FlatVector::mayHaveNulls)) {
            inner.add(groups, arguments);
            return;
        }
        incomplete = MemoryAccount.UNCOUNTED.grow(incomplete, groups.rows());
        Arrays.fill(incomplete, 0, groups.rows(), false);
        for (FlatVector argument : arguments) {
            boolean[] nulls = argument.nulls();
            for (int i = 0; nulls != null && i < groups.rows(); i++) {
                incomplete[i] |= nulls[i];
            }
        }
        FlatVector[] marked = arguments.clone();
        marked[0] = arguments[0].withNulls(incomplete);
        inner.add(groups, marked);
    }

    @Override
    public void merge(Groups groups, FlatVector[] states) {
        inner.merge(groups, states);
    }

    @Override
    public FlatVector[] states(int groupCount) {
        return inner.states(groupCount);
    }

    @Override
    public FlatVector results(int groupCount) {
        return inner.results(groupCount);
    }
}
