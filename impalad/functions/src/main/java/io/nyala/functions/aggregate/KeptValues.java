package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;

/** One value of any type for each group, NULL at first. Values are appended, and the replaced ones swept out. */
final class KeptValues {
    private static final int MIN_ROWS_TO_SWEEP = 64;

    private final MemoryAccount memory;
    private VectorBuilder values;
    private VectorBuilder spare;
    private FlatVector built;
    // Row 0 is the NULL of all groups without a value.
    private int[] rowOfGroup = new int[0];
    private int groupCount;

    KeptValues(SqlType type, MemoryAccount memory) {
        this.memory = memory;
        values = VectorBuilder.of(type, memory);
        spare = VectorBuilder.of(type, memory);
        values.append(Value.NULL);
        built = values.build();
    }

    void grow(int newGroupCount) {
        rowOfGroup = memory.grow(rowOfGroup, newGroupCount);
        groupCount = Math.max(groupCount, newGroupCount);
    }

    boolean isNull(int group) {
        return built.isNull(rowOfGroup[group]);
    }

    /** Compares a row that is not NULL with a group's value that is not NULL. */
    int compare(FlatVector source, int row, int group) {
        return ValueOrder.compare(source, row, built, rowOfGroup[group]);
    }

    /** Gives the groups of the first {@code count} of {@code rows} the values of those rows. */
    void keep(Groups groups, FlatVector source, int[] rows, int count) {
        if (values.size() > 2L * groupCount + MIN_ROWS_TO_SWEEP) {
            sweep();
        }
        for (int i = 0; i < count; i++) {
            rowOfGroup[groups.ids()[rows[i]]] = values.size() + i;
        }
        values.appendRows(source, rows, 0, count);
        built = values.build();
    }

    /** The value of each group, valid until the next call of a method. */
    FlatVector byGroup(int count) {
        grow(count);
        spare.clear();
        spare.appendRows(built, rowOfGroup, 0, count);
        return spare.build();
    }

    private void sweep() {
        VectorBuilder swept = spare;
        swept.clear();
        swept.append(Value.NULL);
        swept.appendRows(built, rowOfGroup, 0, groupCount);
        Arrays.setAll(rowOfGroup, group -> group < groupCount ? group + 1 : 0);
        spare = values;
        values = swept;
    }
}
