package io.nyala.exec.sort;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Source;
import io.nyala.exec.spill.StoredRows;
import io.nyala.exec.spill.StoringBuffer;
import java.util.Comparator;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs. While they are too many to hold a batch of each, it merges some of them into a longer one. */
final class RunMerger implements Source {
    private static final class Cursor {
        final StoredRows rest;
        Batch batch;
        int row;

        Cursor(StoredRows run) {
            rest = run;
            batch = Objects.requireNonNull(run.take());
        }
    }

    private record LongerRun(StoredRows rows, StoringBuffer buffer) {}

    private final Queue<StoredRows> runs;
    private final Comparator<Cursor> byNextRow;
    private final PriorityQueue<Cursor> cursors;
    private final BatchBuilder output;
    private final OperatorContext context;
    private @Nullable LongerRun longer;
    private long reserved;
    private long wanted;

    /** The runs must all be there by the first poll. */
    RunMerger(Queue<StoredRows> runs, SortOrder order, long limit, OperatorContext context) {
        this.runs = runs;
        this.context = context;
        byNextRow = (left, right) -> order.compare(left.batch.columns(), left.row, right.batch.columns(), right.row);
        cursors = new PriorityQueue<>(byNextRow);
        output = new BatchBuilder(context.outputTypes(), context.memory());
        wanted = limit;
    }

    @Override
    public Poll poll() {
        if (cursors.isEmpty()) {
            startMerge();
        }
        output.clear();
        int size = longer == null ? (int) Math.min(context.batchSize(), wanted) : context.batchSize();
        while (output.size() < size && !cursors.isEmpty() && !isLongEnoughToStore()) {
            takeFrom(cursors.remove(), size - output.size());
        }
        if (longer != null) {
            extend(longer);
            return Poll.AGAIN;
        }
        wanted -= output.size();
        return output.size() == 0 ? Poll.FINISHED : new Poll.Rows(output.build());
    }

    private void startMerge() {
        long room = context.shelf().workingBytes(context.parallelism());
        context.memory().release(reserved);
        reserved = 0;
        while (!runs.isEmpty() && (cursors.size() < 2 || reserved < room)) {
            Cursor cursor = new Cursor(runs.remove());
            long bytes = cursor.rest.largestBatchBytes();
            context.memory().reserve(bytes);
            reserved += bytes;
            cursors.add(cursor);
        }
        if (!runs.isEmpty()) {
            StoredRows rows = new StoredRows();
            longer = new LongerRun(rows, new StoringBuffer(context.outputTypes(), context, rows::add));
            context.counter("IntermediateMerges").increment();
        }
    }

    /** The batches of a longer run should be no larger than those that it is made of. */
    private boolean isLongEnoughToStore() {
        return longer != null && output.size() >= cursors.element().batch.size();
    }

    private void extend(LongerRun run) {
        run.buffer().add(output.build());
        run.buffer().flush();
        if (cursors.isEmpty()) {
            runs.add(run.rows());
            longer = null;
        }
    }

    /** Takes rows for as long as no other run has an earlier one. */
    private void takeFrom(Cursor first, int room) {
        Cursor second = cursors.peek();
        int from = first.row;
        int end = Math.min(first.batch.size(), from + room);
        do {
            first.row++;
        } while (first.row < end && (second == null || byNextRow.compare(first, second) <= 0));
        output.append(first.batch, from, first.row - from);
        Batch next = first.row < first.batch.size() ? first.batch : first.rest.take();
        if (next != null) {
            first.row = first.row < first.batch.size() ? first.row : 0;
            first.batch = next;
            cursors.add(first);
        }
    }
}
