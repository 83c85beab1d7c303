package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.List;

/** CASE. A result is evaluated only for the rows that chose it. */
final class Choice implements Node {
    record Branch(Node condition, Node result) {}

    private final List<Branch> branches;
    private final Node otherwise;
    private final Patchwork patchwork;
    private final Scratch scratch = new Scratch();
    private final Scratch hits = new Scratch();

    Choice(List<Branch> branches, Node otherwise, SqlType type, MemoryAccount memory) {
        this.branches = branches;
        this.otherwise = otherwise;
        this.patchwork = new Patchwork(type, memory);
    }

    @Override
    public Vector evaluate(Batch batch, Rows rows) {
        boolean[] isTaken = scratch.flags(batch.size(), false);
        int[] found = hits.positions(batch.size());
        int[] stillOpen = scratch.positions(batch.size());
        patchwork.begin(batch.size());
        Rows open = rows;
        for (Branch branch : branches) {
            Rows taken = new Rows(found, branch.condition.select(batch, open, found));
            if (taken.count() == open.count()) {
                return patchwork.finish(branch.result.evaluate(batch, taken), taken);
            }
            if (!taken.isEmpty()) {
                patchwork.add(branch.result.evaluate(batch, taken), taken);
                taken.set(isTaken, true);
                open = new Rows(stillOpen, open.pick(isTaken, false, stillOpen));
            }
        }
        return patchwork.finish(otherwise.evaluate(batch, open), open);
    }
}
