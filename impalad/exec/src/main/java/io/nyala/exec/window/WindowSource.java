package io.nyala.exec.window;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.BatchSlicer;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.pipeline.Source;
import io.nyala.exec.sort.Ties;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers sorted rows until a partition ends, and puts out the complete partitions with the calls' results. */
final class WindowSource implements Source {
    private final Source sorted;
    private final PlanProto.Window node;
    private final List<SqlType> inputTypes;
    private final OperatorContext context;
    private final int[] partitionKeys;
    private final BatchBuilder gathered;
    private final List<WindowFunction> functions;

    private boolean exhausted;
    private @Nullable Output output;

    /** The complete partitions on their way out, and the sorted batch whose rows from {@code rest} on come next. */
    private static final class Output {
        final MemoryTracker memory;
        final BatchSlicer slices;
        final List<WindowFunction.Results> results;
        final Batch last;
        final int rest;
        int position;

        Output(MemoryTracker memory, BatchSlicer slices, List<WindowFunction.Results> results, Batch last, int rest) {
            this.memory = memory;
            this.slices = slices;
            this.results = results;
            this.last = last;
            this.rest = rest;
        }
    }

    WindowSource(Source sorted, PlanProto.Window node, List<SqlType> inputTypes, OperatorContext context) {
        this.sorted = sorted;
        this.node = node;
        this.inputTypes = inputTypes;
        this.context = context;
        partitionKeys = Positions.of(node.getPartitionKeysList());
        gathered = new BatchBuilder(inputTypes, context.memory());
        functions = node.getCallsList().stream()
                .map(call -> WindowFunction.of(call, inputTypes))
                .toList();
    }

    @Override
    public Poll poll() {
        if (output != null) {
            return emit(output);
        }
        if (exhausted) {
            return Poll.FINISHED;
        }
        switch (sorted.poll()) {
            case Poll.Rows(Batch batch) -> gather(batch);
            case Poll.Blocked blocked -> {
                return blocked;
            }
            case Poll.Finished _ -> {
                exhausted = true;
                if (gathered.size() > 0) {
                    startOutput(gathered.build(), gathered.size());
                }
            }
        }
        return Poll.AGAIN;
    }

    private void gather(Batch batch) {
        Batch keys = batch.project(partitionKeys);
        int last = batch.size() - 1;
        int lastStart = Ties.agree(keys, 0, keys, last) ? 0 : last;
        while (lastStart > 0 && Ties.agree(keys, lastStart - 1, keys, last)) {
            lastStart--;
        }
        if (lastStart == 0
                && (gathered.size() == 0
                        || Ties.agree(gathered.build().project(partitionKeys), gathered.size() - 1, keys, 0))) {
            gathered.append(batch);
        } else {
            gathered.append(batch, 0, lastStart);
            startOutput(batch, lastStart);
        }
    }

    private void startOutput(Batch last, int rest) {
        MemoryTracker memory = context.memory().child("an analytic function");
        Batch rows = gathered.build();
        Partitions partitions = new Partitions(rows, node, memory);
        List<WindowFunction.Results> results =
                functions.stream().map(function -> function.over(partitions)).toList();
        output = new Output(memory, new BatchSlicer(rows, context.batchSize()), results, last, rest);
    }

    private Poll emit(Output from) {
        Batch slice = from.slices.next();
        if (slice == null) {
            from.memory.close();
            gathered.clear();
            if (!exhausted) {
                gathered.append(from.last, from.rest, from.last.size() - from.rest);
            }
            output = null;
            return Poll.AGAIN;
        }
        Vector[] columns = Arrays.copyOf(slice.columns(), inputTypes.size() + functions.size());
        for (int i = 0; i < functions.size(); i++) {
            columns[inputTypes.size() + i] = from.results.get(i).of(from.position, slice.size());
        }
        from.position += slice.size();
        return new Poll.Rows(new Batch(columns, slice.size()));
    }

    @Override
    public void close() {
        sorted.close();
    }
}
