package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.Warnings;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;

/**
 * Computes several expressions, and what they have in common only once. Bare columns pass through untouched. An instance
 * serves one thread, and a result is valid until the next call.
 */
public final class Projector {
    private final List<Expression> expressions;
    private final Node[] nodes;

    private Projector(List<Expression> expressions, MemoryAccount memory, Warnings warnings) {
        this.expressions = List.copyOf(expressions);
        this.nodes = new NodeCompiler(memory, warnings).compileAll(expressions);
    }

    public static Projector of(List<Expression> expressions, MemoryAccount memory, Warnings warnings) {
        return new Projector(expressions, memory, warnings);
    }

    public Batch project(Batch batch) {
        Rows rows = Rows.first(batch.size());
        Vector[] columns = new Vector[nodes.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = rows.isEmpty()
                    ? VectorBuilder.of(Expressions.typeOf(expressions.get(i))).build()
                    : nodes[i].evaluate(batch, rows);
        }
        return new Batch(columns, batch.size());
    }
}
