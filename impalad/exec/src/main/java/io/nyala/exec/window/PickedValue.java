package io.nyala.exec.window;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.VectorSelector;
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
    private final VectorSelector selector = new VectorSelector();
    private int[] picks = new int[0];
    private boolean[] nulls = new boolean[0];

    PickedValue(AnalyticFunction function, PlanProto.WindowCall call, SqlType type) {
        this.function = function;
        this.call = call;
        this.type = type;
        distance = (int) Math.min(call.getParameter(), Integer.MAX_VALUE);
    }

    @Override
    public Results over(Partitions partitions) {
        VisibleRows visible = VisibleRows.of(call, partitions);
        Frames frames = new Frames(call, partitions);
        FlatVector values = partitions.column(call.getArguments(0));
        VectorBuilder mixed = VectorBuilder.of(type, partitions.memory());
        return (from, count) -> {
            picks = Positions.roomFor(picks, count);
            frames.find(from, count, visible);
            for (int i = 0; i < count; i++) {
                picks[i] = pick(from + i, frames.starts()[i], frames.ends()[i], visible);
            }
            return call.getArgumentsCount() == 1
                    ? orNull(values, from, count)
                    : orDefault(values, partitions.column(call.getArguments(1)), from, count, mixed);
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

    private Vector orNull(FlatVector values, int from, int count) {
        nulls = nulls.length >= count ? nulls : new boolean[count];
        boolean anyNull = false;
        for (int i = 0; i < count; i++) {
            nulls[i] = picks[i] == NO_ROW || values.isNull(picks[i]);
            picks[i] = picks[i] == NO_ROW ? from + i : picks[i];
            anyNull |= nulls[i];
        }
        return selector.selectFlat(values, picks, count).withNulls(anyNull ? nulls : null);
    }

    private Vector orDefault(FlatVector values, FlatVector defaults, int from, int count, VectorBuilder mixed) {
        mixed.clear();
        for (int start = 0, end = 0; start < count; start = end) {
            boolean missing = picks[start] == NO_ROW;
            while (end < count && (picks[end] == NO_ROW) == missing) {
                end++;
            }
            if (missing) {
                mixed.append(defaults, from + start, end - start);
            } else {
                mixed.appendRows(values, picks, start, end - start);
            }
        }
        return mixed.build();
    }
}
