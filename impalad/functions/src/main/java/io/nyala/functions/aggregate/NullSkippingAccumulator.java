package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An accumulator that ignores rows whose first argument or state is NULL. It takes those rows out, so that subclasses
 * have no NULLs in their loops, and knows which groups have had no other row.
 */
abstract class NullSkippingAccumulator implements Accumulator {
    final MemoryAccount memory;

    // Until the first NULL comes, groups below this count have a value and no others do.
    private int groupsWithValues;
    private boolean @Nullable [] empty;
    private int emptyTracked;

    private int[] keptRows = new int[0];
    private int[] keptIds = new int[0];
    private VectorSelector[] selectors = new VectorSelector[0];

    NullSkippingAccumulator(MemoryAccount memory) {
        this.memory = memory;
    }

    /** Makes room for the groups, giving new ones the state of no rows. */
    abstract void grow(int groupCount);

    abstract void addValues(Groups groups, FlatVector[] arguments);

    abstract void mergeValues(Groups groups, FlatVector[] states);

    @Override
    public final void add(Groups groups, FlatVector[] arguments) {
        Groups kept = admit(groups, arguments);
        if (kept.rows() > 0) {
            addValues(kept, kept.rows() == groups.rows() ? arguments : keep(arguments, kept.rows()));
        }
    }

    @Override
    public final void merge(Groups groups, FlatVector[] states) {
        Groups kept = admit(groups, states);
        if (kept.rows() > 0) {
            mergeValues(kept, kept.rows() == groups.rows() ? states : keep(states, kept.rows()));
        }
    }

    /** Makes room for the groups, and returns the mask of those that have had no value. */
    final boolean @Nullable [] emptyGroups(int groupCount) {
        grow(groupCount);
        return empty == null && groupsWithValues >= groupCount ? null : trackEmpty(groupCount);
    }

    private Groups admit(Groups groups, FlatVector[] inputs) {
        grow(groups.groupCount());
        boolean[] nulls = inputs.length == 0 ? null : inputs[0].nulls();
        Groups kept = nulls == null ? groups : withoutNulls(groups, nulls);
        if (empty == null && kept.rows() == groups.rows() && kept.rows() > 0) {
            groupsWithValues = groups.groupCount();
        } else {
            boolean[] mask = trackEmpty(groups.groupCount());
            for (int i = 0; i < kept.rows(); i++) {
                mask[kept.ids()[i]] = false;
            }
        }
        return kept;
    }

    private boolean[] trackEmpty(int groupCount) {
        boolean[] mask = memory.grow(empty == null ? new boolean[0] : empty, groupCount);
        Arrays.fill(mask, Math.min(groupCount, Math.max(emptyTracked, groupsWithValues)), groupCount, true);
        emptyTracked = groupCount;
        empty = mask;
        return mask;
    }

    private Groups withoutNulls(Groups groups, boolean[] nulls) {
        if (keptRows.length < groups.rows()) {
            keptRows = new int[groups.rows()];
            keptIds = new int[groups.rows()];
        }
        int count = 0;
        for (int row = 0; row < groups.rows(); row++) {
            keptRows[count] = row;
            keptIds[count] = groups.ids()[row];
            count += nulls[row] ? 0 : 1;
        }
        return new Groups(keptIds, count, groups.groupCount());
    }

    private FlatVector[] keep(FlatVector[] inputs, int count) {
        if (selectors.length < inputs.length) {
            selectors = new VectorSelector[inputs.length];
            Arrays.setAll(selectors, _ -> new VectorSelector());
        }
        FlatVector[] kept = new FlatVector[inputs.length];
        Arrays.setAll(kept, i -> selectors[i].selectFlat(inputs[i], keptRows, count));
        return kept;
    }
}
