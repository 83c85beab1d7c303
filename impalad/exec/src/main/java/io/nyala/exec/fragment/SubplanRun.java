package io.nyala.exec.fragment;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.InlineDrivers;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.pipeline.Sink;
import io.nyala.exec.pipeline.Source;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.PlanNode;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One run of a subplan's body, over one batch of parent rows. It is the sink of the body's last pipelines. */
final class SubplanRun implements Sink {
    private final Batch parents;
    private final Map<Integer, OperatorContext> totals;
    private final MemoryTracker memory;
    private final InlineDrivers drivers = new InlineDrivers();
    private @Nullable Batch output;
    private CompletableFuture<@Nullable Void> taken = CompletableFuture.completedFuture(null);

    /** @param totals by the id of each node of the body, where all its runs are counted */
    SubplanRun(Batch parents, Map<Integer, OperatorContext> totals, MemoryTracker memory) {
        this.parents = parents;
        this.totals = totals;
        this.memory = memory;
    }

    Map<Integer, OperatorContext> totals() {
        return totals;
    }

    OperatorContext contextOf(PlanNode node) {
        return Objects.requireNonNull(totals.get(node.getId())).forOneThread(memory);
    }

    void add(PipelineBuilder.Planned planned) {
        drivers.add(planned.driver(), planned.start());
    }

    Source source(PlanProto.ParentRows node) {
        Iterator<Batch> once =
                List.of(parents.project(Positions.of(node.getColumnsList()))).iterator();
        return () -> once.hasNext() ? new Poll.Rows(once.next()) : Poll.FINISHED;
    }

    boolean isFinished() {
        return drivers.isFinished();
    }

    /** Works for a short while, and returns the rows that came of it. They are borrowed until the next call. */
    @Nullable
    Batch step() {
        output = null;
        taken.complete(null);
        drivers.step();
        return output;
    }

    void close() {
        memory.close();
    }

    @Override
    public void push(Batch input) {
        output = input;
        taken = new CompletableFuture<>();
    }

    @Override
    public void finish() {}

    @Override
    public @Nullable CompletableFuture<?> backPressure() {
        return output == null ? null : taken;
    }
}
