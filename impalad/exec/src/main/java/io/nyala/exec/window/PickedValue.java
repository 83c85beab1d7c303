package io.nyala.exec.window;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.exec.pipeline.Positions;
import io.nyala.functions.AnalyticFunction;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;

/** The functions that give another row's value: {@code lag}, {@code lead}, and the first, last or nth of a frame. */
final class PickedValue implements WindowFunction {
    private static final int NO_ROW = -1;

    private final AnalyticFunction function;
    private final PlanProto.WindowCall call;
    private final SqlType type;
    private final int distance;

    private int[] picks = new int[0];
    private int[] ownRows = new int[0];
    private boolean[] missing = new boolean[0];

    PickedValue(AnalyticFunction function, PlanProto.WindowCall call, SqlType type) {
        this.function = function;
        this.call = call;
        this.type = type;
        distance = (int) Math.min(call.getParameter(), Integer.MAX_VALUE);
    }

    @Override
    public Results over(Partitions partitions) {
        VisibleRows visible = partitions.visibleTo(call);
        Frames frames = new Frames(call, partitions);
        Partitions.Column values = partitions.column(call.getArguments(0));
        Partitions.Column defaults = call.getArgumentsCount() == 1 ? null : partitions.column(call.getArguments(1));
        VectorBuilder mixed = VectorBuilder.of(type, partitions.memory());
        return (from, count) -> {
            picks = Positions.roomFor(picks, count);
            frames.find(from, count, visible);
            missing = missing.length >= count ? missing : new boolean[count];
            for (int i = 0; i < count; i++) {
                int pick = pick(from + i, frames.starts()[i], frames.ends()[i], visible);
                missing[i] = pick == NO_ROW;
                picks[i] = missing[i] ? from + i : pick;
            }
            FlatVector picked = values.select(picks, count);
            if (defaults == null) {
                return orNull(picked);
            }
            ownRows = Positions.range(ownRows, from, count);
            return orDefault(picked, defaults.select(ownRows, count), mixed);
        };
    }

    /** The frame of lag and lead is the partition. */
    private int pick(int row, int start, int end, VisibleRows visible) {
        if (distance == 0 && !function.readsFrame()) {
            return row;
        }
        long number = switch (function) {
            case LAG -> visible.before(row) - (long) distance;
            case LEAD -> visible.before(row + 1) - 1L + distance;
            case NTH_VALUE -> start - 1L + distance;
            case LAST_VALUE -> end - 1L;
            default -> start;
        };
        return number >= start && number < end ? visible.row((int) number) : NO_ROW;
    }

    private Vector orNull(FlatVector picked) {
        boolean anyNull = false;
        for (int i = 0; i < picked.size(); i++) {
            missing[i] |= picked.isNull(i);
            anyNull |= missing[i];
        }
        return picked.withNulls(anyNull ? missing : null);
    }

    private Vector orDefault(FlatVector picked, FlatVector defaults, VectorBuilder mixed) {
        mixed.clear();
        for (int start = 0, end = 0; start < picked.size(); start = end) {
            while (end < picked.size() && missing[end] == missing[start]) {
                end++;
            }
            mixed.append(missing[start] ? defaults : picked, start, end - start);
        }
        return mixed.build();
    }
}
