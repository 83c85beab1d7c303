package io.nyala.exec.window;

import io.nyala.columns.ValueOrder;
import io.nyala.exec.sort.Stretches;
import io.nyala.proto.PlanProto;

/** An edge of a RANGE frame with an offset. It walks on from where it was for the row before. */
final class ValueEdge implements Frames.Edge {
    private final PlanProto.FrameBound.ValueOffset offset;
    private final boolean isEnd;
    private final Stretches bounds;
    private final Stretches peers;
    private final Partitions.Column ownKeys;
    private final Partitions.Column keys;
    private final Partitions.Column limits;
    private int edge;

    ValueEdge(PlanProto.FrameBound.ValueOffset offset, boolean isEnd, Partitions partitions, Stretches peers) {
        this.offset = offset;
        this.isEnd = isEnd;
        this.peers = peers;
        bounds = partitions.bounds();
        ownKeys = partitions.column(offset.getKey().getColumn());
        keys = partitions.column(offset.getKey().getColumn());
        limits = partitions.column(offset.getLimit());
    }

    @Override
    public int of(int row) {
        if (ownKeys.isNull(row)) {
            return isEnd ? peers.end(row) : peers.start(row);
        }
        int first = bounds.start(row);
        int end = bounds.end(row);
        edge = Math.max(edge, first);
        // A limit can fall a little while its key rises: a month before 31 March at noon, and before the evening of 30.
        while (edge > first && !liesBeforeEdge(edge - 1, row)) {
            edge--;
        }
        while (edge < end && liesBeforeEdge(edge, row)) {
            edge++;
        }
        return edge;
    }

    private boolean liesBeforeEdge(int other, int row) {
        if (keys.isNull(other)) {
            return offset.getKey().getNullsFirst();
        }
        if (limits.isNull(row)) {
            return offset.getFollowing();
        }
        int order = ValueOrder.compare(
                keys.vectorOf(other), keys.indexOf(other), limits.vectorOf(row), limits.indexOf(row));
        return order == 0 ? isEnd : (order < 0) != offset.getKey().getDescending();
    }
}
