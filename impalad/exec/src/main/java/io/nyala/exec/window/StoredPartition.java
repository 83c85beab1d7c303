package io.nyala.exec.window;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.Operator;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.sort.Stretches;
import io.nyala.exec.sort.Ties;
import io.nyala.exec.spill.StoredBatch;
import io.nyala.functions.AnalyticFunction;
import io.nyala.functions.aggregate.BoundAggregate;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import java.util.List;

/** One partition that does not fit in memory. Each reader holds only the batches at which it stands. */
final class StoredPartition implements Partitions {
    private static final int RECENT_BATCHES = 8;

    private final List<StoredBatch> batches;
    /** The first row of each batch, and then the size. */
    private final int[] starts;

    private final PlanProto.Window node;
    private final MemoryTracker memory;
    private final Recent<Batch> recent;

    StoredPartition(List<StoredBatch> batches, PlanProto.Window node, MemoryTracker memory) {
        this.batches = batches;
        this.node = node;
        this.memory = memory;
        recent = new Recent<>(RECENT_BATCHES, index -> batches.get(index).read());
        if (batches.stream().mapToLong(StoredBatch::size).sum() >= Integer.MAX_VALUE) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "a partition of an analytic function has over 2^31 rows");
        }
        starts = new int[batches.size() + 1];
        for (int i = 0; i < batches.size(); i++) {
            starts[i + 1] = starts[i] + batches.get(i).size();
        }
    }

    /** An aggregate must see every row here: DISTINCT would need all of a partition's values at hand. */
    static boolean serves(PlanProto.Window node) {
        return node.getCallsList().stream()
                .allMatch(call -> call.getSkip() == PlanProto.WindowCall.Skip.NONE
                        || AnalyticFunction.find(call.getFunction()).isPresent());
    }

    int size() {
        return starts[batches.size()];
    }

    int batchCount() {
        return batches.size();
    }

    Batch batch(int index) {
        return recent.get(index);
    }

    int startOf(int batch) {
        return starts[batch];
    }

    int batchOf(int row) {
        int found = Arrays.binarySearch(starts, row);
        return found >= 0 ? found : -found - 2;
    }

    @Override
    public MemoryTracker memory() {
        return memory;
    }

    @Override
    public Stretches peers(int orderKeys) {
        return new Peers(node.getOrderList().stream()
                .limit(orderKeys)
                .mapToInt(PlanProto.SortKey::getColumn)
                .toArray());
    }

    @Override
    public Column column(int position) {
        return new StoredColumn(position);
    }

    @Override
    public VisibleRows visibleTo(PlanProto.WindowCall call) {
        return call.getSkip() == PlanProto.WindowCall.Skip.NULLS
                ? new StoredRowsWithValues(this, call.getArguments(0))
                : ListedRows.without(null, size(), memory);
    }

    @Override
    public RangeAggregator aggregator(BoundAggregate function, List<Integer> arguments, VisibleRows visible) {
        return new StoredAggregator(function, this, Positions.of(arguments));
    }

    /** Stands at one batch, of which it has some columns. */
    private final class Cursor {
        private final int[] columns;
        private Batch rows = Operator.NOTHING_YET;
        private int first;

        Cursor(int... columns) {
            this.columns = columns;
        }

        /** Returns the row's place in {@link #rows}. */
        int moveTo(int row) {
            if (row < first || row - first >= rows.size()) {
                int index = batchOf(row);
                rows = batch(index).project(columns);
                first = starts[index];
            }
            return row - first;
        }
    }

    private final class StoredColumn implements Column {
        private final Cursor cursor;
        private final VectorBuilder selected;
        private int[] places = new int[0];

        StoredColumn(int position) {
            cursor = new Cursor(position);
            selected = VectorBuilder.like(batch(0).column(position), memory);
        }

        @Override
        public FlatVector vectorOf(int row) {
            cursor.moveTo(row);
            return (FlatVector) cursor.rows.column(0);
        }

        @Override
        public int indexOf(int row) {
            return cursor.moveTo(row);
        }

        @Override
        public FlatVector select(int[] rows, int count) {
            selected.clear();
            places = Positions.roomFor(places, count);
            for (int from = 0, to = 0; from < count; from = to) {
                FlatVector source = vectorOf(rows[from]);
                for (; to < count && rows[to] >= cursor.first && rows[to] - cursor.first < source.size(); to++) {
                    places[to] = rows[to] - cursor.first;
                }
                selected.appendRows(source, places, from, to - from);
            }
            return selected.build();
        }
    }

    /** Finds one stretch after another. Of the earlier ones it knows only the first. */
    private final class Peers implements Stretches {
        private final Cursor leader;
        private final Cursor follower;
        private int start;
        private int end;
        private int number = -1;

        Peers(int[] keys) {
            leader = new Cursor(keys);
            follower = new Cursor(keys);
            end = keys.length == 0 ? size() : 0;
        }

        @Override
        public int start(int row) {
            reach(row);
            return start;
        }

        @Override
        public int end(int row) {
            reach(row);
            return end;
        }

        @Override
        public int number(int row) {
            reach(row);
            return row == 0 ? 0 : Math.max(0, number);
        }

        private void reach(int row) {
            while (row >= end) {
                start = end++;
                number++;
                int first = leader.moveTo(start);
                while (end < size() && agrees(first, follower.moveTo(end))) {
                    end++;
                }
            }
        }

        private boolean agrees(int ofLeader, int ofFollower) {
            return Ties.agree(leader.rows, ofLeader, follower.rows, ofFollower);
        }
    }
}
