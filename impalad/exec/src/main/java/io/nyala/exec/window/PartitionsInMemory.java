package io.nyala.exec.window;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.sort.Ties;
import io.nyala.functions.aggregate.BoundAggregate;
import io.nyala.proto.PlanProto;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Partitions that are one batch, and what all calls over them share. */
final class PartitionsInMemory implements Partitions {
    private final Batch rows;
    private final PlanProto.Window node;
    private final MemoryTracker memory;
    private final Map<Integer, Ties> peersByKeyCount = new HashMap<>();

    PartitionsInMemory(Batch rows, PlanProto.Window node, MemoryTracker memory) {
        this.rows = rows;
        this.node = node;
        this.memory = memory;
    }

    int size() {
        return rows.size();
    }

    @Override
    public Column column(int position) {
        return new WholeColumn((FlatVector) rows.column(position), new VectorSelector());
    }

    @Override
    public VisibleRows visibleTo(PlanProto.WindowCall call) {
        return ListedRows.of(call, this);
    }

    @Override
    public SegmentTree aggregator(BoundAggregate function, List<Integer> arguments, VisibleRows visible) {
        return SegmentTree.ofRows(function, columns(arguments), visible, memory);
    }

    Batch columns(List<Integer> positions) {
        return rows.project(Positions.of(positions));
    }

    @Override
    public MemoryTracker memory() {
        return memory;
    }

    @Override
    public Ties bounds() {
        return peers(0);
    }

    @Override
    public Ties peers(int orderKeys) {
        return peersByKeyCount.computeIfAbsent(orderKeys, _ -> {
            Stream<Integer> order =
                    node.getOrderList().stream().limit(orderKeys).map(PlanProto.SortKey::getColumn);
            return Ties.of(
                    columns(Stream.concat(node.getPartitionKeysList().stream(), order)
                            .toList()),
                    memory);
        });
    }

    private record WholeColumn(FlatVector values, VectorSelector selector) implements Column {
        @Override
        public FlatVector vectorOf(int row) {
            return values;
        }

        @Override
        public int indexOf(int row) {
            return row;
        }

        @Override
        public FlatVector select(int[] rows, int count) {
            return selector.selectFlat(values, rows, count);
        }
    }
}
