package io.nyala.exec.sort;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.pipeline.Sink;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of a sort, which it turns into sorted runs. For a small top-N it keeps cutting its rows down to
 * N, and ignores rows that come after the last of those.
 */
final class RunCollector implements Sink {
    // Bounds the time that one sort holds a thread, and the size of an array of strings.
    private static final int MAX_RUN_ROWS = 1 << 20;
    private static final long MAX_RUN_BYTES = 256 << 20;

    private final SortOrder order;
    private final int limit;
    private final OperatorContext context;
    private final Consumer<Batch> runs;
    private final Runnable onFinish;
    private final BatchSelector flattener;
    private Rows collected;
    private @Nullable Batch leaders;
    private int[] candidates = new int[0];

    private record Rows(BatchBuilder builder, MemoryTracker memory) {}

    RunCollector(SortOrder order, long limit, OperatorContext context, Consumer<Batch> runs, Runnable onFinish) {
        this.order = order;
        this.limit = (int) Math.min(limit, Integer.MAX_VALUE);
        this.context = context;
        this.runs = runs;
        this.onFinish = onFinish;
        flattener = new BatchSelector(context.outputTypes().size());
        collected = newRows();
    }

    private Rows newRows() {
        MemoryTracker memory = context.memory().child("a sort");
        return new Rows(new BatchBuilder(context.outputTypes(), memory), memory);
    }

    @Override
    public void push(Batch input) {
        if (leaders == null) {
            collected.builder().append(input);
        } else {
            appendIfBefore(input, leaders);
        }
        int size = collected.builder().size();
        if (size >= MAX_RUN_ROWS || collected.memory().used() >= MAX_RUN_BYTES) {
            endRun();
        } else if (size >= 2L * limit + context.batchSize()) {
            collected = sortAndCut();
            leaders = collected.builder().build();
        }
    }

    private void appendIfBefore(Batch input, Batch sorted) {
        Vector[] columns = flattener.flatten(input);
        candidates = Positions.roomFor(candidates, input.size());
        int count = 0;
        for (int row = 0; row < input.size(); row++) {
            if (order.compare(columns, row, sorted.columns(), limit - 1) < 0) {
                candidates[count++] = row;
            }
        }
        collected.builder().appendRows(input, candidates, 0, count);
    }

    @Override
    public boolean isSatisfied() {
        return limit == 0;
    }

    @Override
    public void finish() {
        if (collected.builder().size() > 0) {
            endRun();
        }
        onFinish.run();
    }

    private void endRun() {
        runs.accept(sortAndCut().builder().build());
        collected = newRows();
    }

    /** Gives up the collected rows for a sorted copy of the first of them. */
    private Rows sortAndCut() {
        Batch unsorted = collected.builder().build();
        collected.memory().reserve((long) RunSorter.BYTES_PER_ROW * unsorted.size());
        Rows sorted = newRows();
        sorted.builder()
                .appendRows(unsorted, RunSorter.sort(unsorted, order, limit), 0, Math.min(limit, unsorted.size()));
        collected.memory().close();
        return sorted;
    }
}
