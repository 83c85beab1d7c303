package io.nyala.exec.window;

import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.sort.Stretches;
import io.nyala.proto.PlanProto;

/** Finds the frames of one call, a batch of rows at a time. An empty frame may end before it starts. */
final class Frames {
    private final Edge start;
    private final Edge end;
    private int[] starts = new int[0];
    private int[] ends = new int[0];

    /** The first row of a row's frame, or the one after its last. It is asked for rising rows. */
    interface Edge {
        int of(int row);
    }

    Frames(PlanProto.WindowCall call, Partitions partitions) {
        start = edge(call.getStart(), false, call, partitions);
        end = edge(call.getEnd(), true, call, partitions);
    }

    static boolean isWholePartition(PlanProto.WindowCall call) {
        return call.getStart().getKindCase() == PlanProto.FrameBound.KindCase.KIND_NOT_SET
                && call.getEnd().getKindCase() == PlanProto.FrameBound.KindCase.KIND_NOT_SET;
    }

    /** Fills {@link #starts} and {@link #ends} with positions among the visible rows. */
    void find(int from, int count, VisibleRows visible) {
        starts = Positions.roomFor(starts, count);
        ends = Positions.roomFor(ends, count);
        for (int i = 0; i < count; i++) {
            starts[i] = visible.before(start.of(from + i));
        }
        for (int i = 0; i < count; i++) {
            ends[i] = visible.before(end.of(from + i));
        }
    }

    int[] starts() {
        return starts;
    }

    int[] ends() {
        return ends;
    }

    private static Edge edge(
            PlanProto.FrameBound bound, boolean isEnd, PlanProto.WindowCall call, Partitions partitions) {
        Stretches bounds = partitions.bounds();
        return switch (bound.getKindCase()) {
            case KIND_NOT_SET -> isEnd ? bounds::end : bounds::start;
            case ROW_OFFSET -> {
                long offset =
                        Math.clamp(bound.getRowOffset(), Integer.MIN_VALUE, Integer.MAX_VALUE) + (isEnd ? 1L : 0L);
                yield row -> Math.clamp(row + offset, bounds.start(row), bounds.end(row));
            }
            case PEER -> {
                Stretches peers = partitions.peers(call.getOrderKeys());
                yield isEnd ? peers::end : peers::start;
            }
            case VALUE_OFFSET ->
                new ValueEdge(bound.getValueOffset(), isEnd, partitions, partitions.peers(call.getOrderKeys()));
        };
    }
}
