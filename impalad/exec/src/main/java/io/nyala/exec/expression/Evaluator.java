package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.Warnings;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;

/** Computes one expression. An instance serves one thread, and a result is valid until the next call. */
public final class Evaluator {
    private final Projector projector;

    private Evaluator(Projector projector) {
        this.projector = projector;
    }

    public static Evaluator of(Expression expression, MemoryAccount memory, Warnings warnings) {
        return new Evaluator(Projector.of(List.of(expression), memory, warnings));
    }

    public Vector evaluate(Batch batch) {
        return projector.project(batch).column(0);
    }
}
