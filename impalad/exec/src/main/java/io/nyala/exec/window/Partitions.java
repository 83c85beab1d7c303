package io.nyala.exec.window;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.sort.Ties;
import io.nyala.proto.PlanProto;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Some whole partitions in order, and what all calls over them share. */
final class Partitions {
    private final Batch rows;
    private final PlanProto.Window node;
    private final MemoryTracker memory;
    private final Map<Integer, Ties> peersByKeyCount = new HashMap<>();

    Partitions(Batch rows, PlanProto.Window node, MemoryTracker memory) {
        this.rows = rows;
        this.node = node;
        this.memory = memory;
    }

    int size() {
        return rows.size();
    }

    FlatVector column(int position) {
        return (FlatVector) rows.column(position);
    }

    Batch columns(List<Integer> positions) {
        return rows.project(Positions.of(positions));
    }

    /** Released when these rows are out. */
    MemoryTracker memory() {
        return memory;
    }

    Ties bounds() {
        return peers(0);
    }

    /** The rows of each partition that agree on its first sort keys. */
    Ties peers(int orderKeys) {
        return peersByKeyCount.computeIfAbsent(orderKeys, _ -> {
            Stream<Integer> order =
                    node.getOrderList().stream().limit(orderKeys).map(PlanProto.SortKey::getColumn);
            return Ties.of(
                    columns(Stream.concat(node.getPartitionKeysList().stream(), order)
                            .toList()),
                    memory);
        });
    }
}
