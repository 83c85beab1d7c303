package io.nyala.exec.stream;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.exec.pipeline.Positions;
import io.nyala.proto.PlanProto;
import java.util.concurrent.atomic.AtomicLong;

/** Passes the rows from an offset on, up to a count, of all drivers together. */
public final class LimitOperator extends MappingOperator {
    private final long first;
    private final long end;
    private final AtomicLong seen;
    private final BatchSelector selector;
    private int[] rows = new int[0];

    /** @param seen shared by the node's operators */
    public LimitOperator(PlanProto.Limit node, AtomicLong seen, int width) {
        this.seen = seen;
        first = node.getOffset();
        end = node.hasCount() ? first + Math.min(node.getCount(), Long.MAX_VALUE - first) : Long.MAX_VALUE;
        selector = new BatchSelector(width);
    }

    @Override
    Batch map(Batch input) {
        long position = seen.getAndAdd(input.size());
        int from = Math.clamp(first - position, 0, input.size());
        int count = Math.clamp(end - position, from, input.size()) - from;
        if (count == input.size()) {
            return input;
        }
        rows = Positions.range(rows, from, count);
        return selector.select(input, rows, count);
    }

    @Override
    public boolean isSatisfied() {
        return first == end || seen.get() >= end;
    }
}
