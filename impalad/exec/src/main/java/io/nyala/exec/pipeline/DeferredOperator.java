package io.nyala.exec.pipeline;

import io.nyala.columns.Batch;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An operator that is chosen only when its driver first runs. */
public final class DeferredOperator implements Operator {
    private final Supplier<Operator> choice;
    private @Nullable Operator chosen;

    public DeferredOperator(Supplier<Operator> choice) {
        this.choice = choice;
    }

    private Operator chosen() {
        if (chosen == null) {
            chosen = choice.get();
        }
        return chosen;
    }

    @Override
    public void push(Batch input) {
        chosen().push(input);
    }

    @Override
    public @Nullable Batch pull() {
        return chosen().pull();
    }

    @Override
    public @Nullable CompletableFuture<?> blocker() {
        return chosen().blocker();
    }

    @Override
    public void finish() {
        chosen().finish();
    }

    @Override
    public boolean isSatisfied() {
        return chosen().isSatisfied();
    }

    @Override
    public @Nullable CompletableFuture<?> whenSatisfied() {
        return chosen().whenSatisfied();
    }
}
