package io.nyala.exec.pipeline;

import io.nyala.columns.Batch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One thread's copy of a pipeline. It moves batches from its source to its sink, and can pause between any two. */
public final class Driver {
    private static final CompletableFuture<?> AT_ONCE = CompletableFuture.completedFuture(null);

    private final Stage<Source> source;
    private final List<Stage<Operator>> operators;
    private final Stage<Sink> sink;

    // The last operator that may still have output; -1 when all wait for input.
    private int active = -1;
    // The operators before this one have ended; -1 while the source has not.
    private int finishing = -1;
    private long clock;

    public Driver(Stage<Source> source, List<Stage<Operator>> operators, Stage<Sink> sink) {
        this.source = source;
        this.operators = operators;
        this.sink = sink;
    }

    /** Works until the deadline or until it must wait. Returns when to call again, or nothing when it has finished. */
    @Nullable
    CompletableFuture<?> run(long deadline, BooleanSupplier stopped) {
        clock = System.nanoTime();
        while (finishing < operators.size() && !sink.worker().isSatisfied()) {
            if (clock - deadline >= 0 || stopped.getAsBoolean()) {
                return AT_ONCE;
            }
            CompletableFuture<?> wait = sink.worker().backPressure();
            if (wait == null) {
                wait = step();
            }
            if (wait != null && !wait.isDone()) {
                return wait;
            }
        }
        sink.worker().finish();
        charge(sink, 0);
        return null;
    }

    public void prepare() {
        source.worker().prepare();
    }

    void close() {
        source.worker().close();
    }

    private @Nullable CompletableFuture<?> step() {
        if (active >= 0) {
            return pullFromActive();
        }
        if (finishSatisfied(0)) {
            return null;
        }
        Poll poll = source.worker().poll();
        charge(source, poll instanceof Poll.Rows(Batch batch) ? batch.size() : 0);
        switch (poll) {
            case Poll.Rows(Batch batch) -> pushTo(0, batch);
            case Poll.Finished _ -> finishAt(0);
            case Poll.Blocked(CompletableFuture<?> until) -> {
                return orSatisfied(until);
            }
        }
        return null;
    }

    /** Ends the input of the last operator, from this one on, that wants no more. */
    private boolean finishSatisfied(int first) {
        for (int i = operators.size() - 1; i >= first; i--) {
            if (operators.get(i).worker().isSatisfied()) {
                finishAt(i);
                return true;
            }
        }
        return false;
    }

    /** A driver that waits for input must also wake when others have found all the rows that are wanted. */
    private CompletableFuture<?> orSatisfied(CompletableFuture<?> input) {
        CompletableFuture<?> first = input;
        for (Stage<Operator> stage : operators) {
            CompletableFuture<?> satisfied = stage.worker().whenSatisfied();
            first = satisfied == null ? first : CompletableFuture.anyOf(first, satisfied);
        }
        return first;
    }

    private @Nullable CompletableFuture<?> pullFromActive() {
        Stage<Operator> stage = operators.get(active);
        Batch output = stage.worker().pull();
        charge(stage, output == null ? 0 : output.size());
        if (output != null && output.size() == 0) {
            CompletableFuture<?> blocker = stage.worker().blocker();
            return finishSatisfied(active + 1) || blocker == null ? null : orSatisfied(blocker);
        }
        if (output != null) {
            pushTo(active + 1, output);
        } else if (active == finishing) {
            finishAt(active + 1);
        } else if (stage.worker().isSatisfied()) {
            finishAt(active);
        } else {
            active--;
        }
        return null;
    }

    private void pushTo(int index, Batch batch) {
        if (batch.size() == 0) {
            return;
        }
        if (index == operators.size()) {
            sink.worker().push(batch);
            charge(sink, 0);
        } else {
            operators.get(index).worker().push(batch);
            charge(operators.get(index), 0);
            active = index;
        }
    }

    /** Ends the input of an operator, and with that all that comes before it. */
    private void finishAt(int index) {
        finishing = index;
        if (index < operators.size()) {
            operators.get(index).worker().finish();
            active = index;
        }
    }

    private void charge(Stage<?> stage, int rows) {
        long now = System.nanoTime();
        stage.node().record(now - clock, rows);
        clock = now;
    }
}
