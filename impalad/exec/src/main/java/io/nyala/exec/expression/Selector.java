package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.Warnings;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;

/**
 * Finds the rows for which all of some conditions are true. Each condition sees only the rows that those before it
 * kept, and only the columns that it names. An instance serves one thread.
 */
public final class Selector {
    private final Node conjunction;

    private Selector(Node conjunction) {
        this.conjunction = conjunction;
    }

    public static Selector of(List<Expression> conjuncts, MemoryAccount memory, Warnings warnings) {
        return new Selector(new NodeCompiler(memory, warnings).conjunction(conjuncts));
    }

    /** Writes the rows' positions, ascending, into an array as long as the batch, and returns their count. */
    public int select(Batch batch, int[] rows) {
        return batch.size() == 0 ? 0 : conjunction.select(batch, Rows.first(batch.size()), rows);
    }
}
