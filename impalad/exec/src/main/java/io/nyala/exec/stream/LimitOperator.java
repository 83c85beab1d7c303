package io.nyala.exec.stream;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.exec.pipeline.Positions;
import io.nyala.proto.PlanProto;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Passes the rows from an offset on, up to a count, of all drivers together. */
public final class LimitOperator extends MappingOperator {
    /** What the operators of one node share. */
    public static final class Progress {
        private final AtomicLong seen = new AtomicLong();
        private final CompletableFuture<@Nullable Void> reached = new CompletableFuture<>();
    }

    private final long first;
    private final long end;
    private final Progress progress;
    private final BatchSelector selector;
    private int[] rows = new int[0];

    public LimitOperator(PlanProto.Limit node, Progress progress, int width) {
        this.progress = progress;
        first = node.getOffset();
        end = node.hasCount() ? first + Math.min(node.getCount(), Long.MAX_VALUE - first) : Long.MAX_VALUE;
        selector = new BatchSelector(width);
    }

    @Override
    Batch map(Batch input) {
        long position = progress.seen.getAndAdd(input.size());
        if (isSatisfied()) {
            progress.reached.complete(null);
        }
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
        return first == end || progress.seen.get() >= end;
    }

    @Override
    public CompletableFuture<?> whenSatisfied() {
        return progress.reached;
    }
}
