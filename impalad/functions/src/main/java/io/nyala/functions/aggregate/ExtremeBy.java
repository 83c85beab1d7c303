package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;

/** {@code min_by} and {@code max_by}: the value beside the best key. Rows whose key is NULL take no part. */
final class ExtremeBy implements Accumulator {
    private final MemoryAccount memory;
    private final boolean greatest;
    private final KeptValues values;
    private final KeptValues keys;
    // A group's place in `winners` plus one, while a batch is added and has a row that beats the group's key.
    private int[] places = new int[0];
    private int[] winners = new int[0];

    ExtremeBy(SqlType valueType, SqlType keyType, boolean greatest, MemoryAccount memory) {
        this.memory = memory;
        this.greatest = greatest;
        this.values = new KeptValues(valueType, memory);
        this.keys = new KeptValues(keyType, memory);
    }

    @Override
    public void add(Groups groups, FlatVector[] arguments) {
        values.grow(groups.groupCount());
        keys.grow(groups.groupCount());
        places = memory.grow(places, groups.groupCount());
        winners = memory.grow(winners, groups.rows());
        int count = findWinners(groups, arguments[1]);
        for (int i = 0; i < count; i++) {
            places[groups.ids()[winners[i]]] = 0;
        }
        values.keep(groups, arguments[0], winners, count);
        keys.keep(groups, arguments[1], winners, count);
    }

    private int findWinners(Groups groups, FlatVector candidates) {
        int count = 0;
        for (int row = 0; row < groups.rows(); row++) {
            int group = groups.ids()[row];
            if (candidates.isNull(row)) {
                continue;
            }
            if (places[group] > 0) {
                if (beats(ValueOrder.compare(candidates, row, candidates, winners[places[group] - 1]))) {
                    winners[places[group] - 1] = row;
                }
            } else if (keys.isNull(group) || beats(keys.compare(candidates, row, group))) {
                winners[count++] = row;
                places[group] = count;
            }
        }
        return count;
    }

    private boolean beats(int order) {
        return greatest ? order > 0 : order < 0;
    }

    @Override
    public void merge(Groups groups, FlatVector[] states) {
        add(groups, states);
    }

    @Override
    public FlatVector[] states(int groupCount) {
        return new FlatVector[] {values.byGroup(groupCount), keys.byGroup(groupCount)};
    }

    @Override
    public FlatVector results(int groupCount) {
        return values.byGroup(groupCount);
    }
}
