package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;

/** The value of a scalar subquery: that of the group's only row. */
final class SingleValue implements Accumulator {
    private static final FlatVector[] ALL_ROWS = {};

    private final Accumulator value;
    private final Count rows;

    SingleValue(SqlType type, MemoryAccount memory) {
        value = AnyValue.of(type, memory);
        rows = new Count(memory);
    }

    @Override
    public void add(Groups groups, FlatVector[] arguments) {
        value.add(groups, arguments);
        rows.add(groups, ALL_ROWS);
    }

    @Override
    public void merge(Groups groups, FlatVector[] states) {
        value.merge(groups, new FlatVector[] {states[0]});
        rows.merge(groups, new FlatVector[] {states[1]});
    }

    @Override
    public FlatVector[] states(int groupCount) {
        return new FlatVector[] {value.results(groupCount), rows.results(groupCount)};
    }

    @Override
    public FlatVector results(int groupCount) {
        if (Arrays.stream(rows.results(groupCount).values(), 0, groupCount).anyMatch(count -> count > 1)) {
            throw SubqueryErrors.notScalar();
        }
        return value.results(groupCount);
    }
}
