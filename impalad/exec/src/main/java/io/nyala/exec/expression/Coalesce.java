package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;

/** The first operand that is not NULL. Each is evaluated only for the rows that still need a value. */
final class Coalesce implements Node {
    private final Node[] operands;
    private final Patchwork patchwork;
    private final Scratch scratch = new Scratch();
    private final Scratch hits = new Scratch();

    Coalesce(Node[] operands, SqlType type, MemoryAccount memory) {
        this.operands = operands;
        this.patchwork = new Patchwork(type, memory);
    }

    @Override
    public Vector evaluate(Batch batch, Rows rows) {
        patchwork.begin(batch.size());
        Rows open = rows;
        for (int i = 0; i < operands.length - 1; i++) {
            Vector values = operands[i].evaluate(batch, open);
            Rows known = open.withoutNulls(values, hits.positions(batch.size()));
            if (known.count() == open.count()) {
                return patchwork.finish(values, open);
            }
            patchwork.add(values, known);
            int[] stillOpen = scratch.positions(batch.size());
            open = new Rows(stillOpen, open.pickNulls(values, true, stillOpen));
        }
        return patchwork.finish(operands[operands.length - 1].evaluate(batch, open), open);
    }
}
