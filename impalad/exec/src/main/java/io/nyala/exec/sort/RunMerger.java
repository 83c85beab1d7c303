package io.nyala.exec.sort;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Source;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/** Merges sorted runs. */
final class RunMerger implements Source {
    private static final class Cursor {
        final Batch run;
        int row;

        Cursor(Batch run) {
            this.run = run;
        }
    }

    private final Queue<Batch> runs;
    private final Comparator<Cursor> byNextRow;
    private final PriorityQueue<Cursor> cursors;
    private final BatchBuilder output;
    private final int batchSize;
    private long wanted;

    /** The runs must all be there by the first poll. */
    RunMerger(Queue<Batch> runs, SortOrder order, long limit, OperatorContext context) {
        this.runs = runs;
        byNextRow = (left, right) -> order.compare(left.run.columns(), left.row, right.run.columns(), right.row);
        cursors = new PriorityQueue<>(byNextRow);
        output = new BatchBuilder(context.outputTypes(), context.memory());
        batchSize = context.batchSize();
        wanted = limit;
    }

    @Override
    public Poll poll() {
        for (Batch run = runs.poll(); run != null; run = runs.poll()) {
            cursors.add(new Cursor(run));
        }
        output.clear();
        int size = (int) Math.min(batchSize, wanted);
        while (output.size() < size && !cursors.isEmpty()) {
            takeFrom(cursors.remove(), size - output.size());
        }
        wanted -= output.size();
        return output.size() == 0 ? Poll.FINISHED : new Poll.Rows(output.build());
    }

    /** Takes rows for as long as no other run has an earlier one. */
    private void takeFrom(Cursor first, int room) {
        Cursor second = cursors.peek();
        int from = first.row;
        int end = Math.min(first.run.size(), from + room);
        do {
            first.row++;
        } while (first.row < end && (second == null || byNextRow.compare(first, second) <= 0));
        output.append(first.run, from, first.row - from);
        if (first.row < first.run.size()) {
            cursors.add(first);
        }
    }
}
