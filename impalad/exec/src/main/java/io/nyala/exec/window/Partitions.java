package io.nyala.exec.window;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.sort.Stretches;
import io.nyala.functions.aggregate.BoundAggregate;
import io.nyala.proto.PlanProto;
import java.util.List;

/** Some whole partitions in order, as the calls over them read them. Each reader asks for rows that mostly rise. */
sealed interface Partitions permits PartitionsInMemory, StoredPartition {
    /** Released when these rows are out. */
    MemoryTracker memory();

    /** The rows of each partition that agree on its first sort keys. */
    Stretches peers(int orderKeys);

    default Stretches bounds() {
        return peers(0);
    }

    Column column(int position);

    VisibleRows visibleTo(PlanProto.WindowCall call);

    RangeAggregator aggregator(BoundAggregate function, List<Integer> arguments, VisibleRows visible);

    /** One reader of one column. */
    interface Column {
        /** The vector that has the row, at {@link #indexOf} it. */
        FlatVector vectorOf(int row);

        int indexOf(int row);

        /** Valid until the next call. */
        FlatVector select(int[] rows, int count);

        default boolean isNull(int row) {
            return vectorOf(row).isNull(indexOf(row));
        }
    }

    interface RangeAggregator {
        /** The results for some ranges of visible rows, followed by the result for no rows. */
        FlatVector aggregate(Ranges ranges, MemoryAccount resultMemory);
    }
}
