package io.nyala.exec.stream;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.expression.Projector;
import io.nyala.exec.pipeline.Operator;
import io.nyala.functions.call.Warnings;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each row once for every list of expressions: a projection if there is one list, an expansion if there are more. */
public final class ProjectOperator implements Operator {
    private final List<Projector> projections;
    private @Nullable Batch input;
    private int next;

    public ProjectOperator(List<List<Expression>> projections, MemoryAccount memory, Warnings warnings) {
        this.projections = projections.stream()
                .map(expressions -> Projector.of(expressions, memory, warnings))
                .toList();
    }

    @Override
    public void push(Batch batch) {
        input = batch;
        next = 0;
    }

    @Override
    public @Nullable Batch pull() {
        return input == null || next == projections.size()
                ? null
                : projections.get(next++).project(input);
    }
}
