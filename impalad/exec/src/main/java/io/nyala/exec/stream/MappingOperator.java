package io.nyala.exec.stream;

import io.nyala.columns.Batch;
import io.nyala.exec.pipeline.Operator;
import org.jspecify.annotations.Nullable;

/** An operator that gives one batch for each that it takes. */
abstract class MappingOperator implements Operator {
    private @Nullable Batch output;

    abstract Batch map(Batch input);

    @Override
    public final void push(Batch input) {
        output = map(input);
    }

    @Override
    public final @Nullable Batch pull() {
        Batch next = output;
        output = null;
        return next;
    }
}
