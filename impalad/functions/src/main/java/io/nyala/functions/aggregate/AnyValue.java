package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;

/** The first value that is not NULL. If there are two arguments, the first tells which rows take part. */
final class AnyValue implements Accumulator {
    private final MemoryAccount memory;
    private final KeptValues kept;
    private boolean[] found = new boolean[0];
    private int[] firsts = new int[0];

    AnyValue(SqlType type, MemoryAccount memory) {
        this.memory = memory;
        this.kept = new KeptValues(type, memory);
    }

    /** For scalars it is the least value, which does not depend on the order of the rows. */
    static Accumulator of(SqlType type, MemoryAccount memory) {
        return type.isNested() ? new AnyValue(type, memory) : Extreme.of(Layout.of(type), false, memory);
    }

    @Override
    public void add(Groups groups, FlatVector[] arguments) {
        kept.grow(groups.groupCount());
        found = memory.grow(found, groups.groupCount());
        firsts = memory.grow(firsts, groups.rows());
        FlatVector values = arguments[arguments.length - 1];
        int count = 0;
        for (int row = 0; row < groups.rows(); row++) {
            int group = groups.ids()[row];
            if (!found[group] && !values.isNull(row) && (arguments.length == 1 || isTrue(arguments[0], row))) {
                found[group] = true;
                firsts[count++] = row;
            }
        }
        kept.keep(groups, values, firsts, count);
    }

    private static boolean isTrue(FlatVector condition, int row) {
        return !condition.isNull(row) && ((LongVector) condition).values()[row] != 0;
    }

    @Override
    public void merge(Groups groups, FlatVector[] states) {
        add(groups, states);
    }

    @Override
    public FlatVector[] states(int groupCount) {
        return new FlatVector[] {results(groupCount)};
    }

    @Override
    public FlatVector results(int groupCount) {
        return kept.byGroup(groupCount);
    }
}
