package io.nyala.exec.join;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.expression.Expressions;
import io.nyala.exec.expression.Selector;
import io.nyala.exec.pipeline.Positions;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;

/** The part of a join's condition that is not an equality of keys. */
final class Residual {
    private final Selector selector;
    private final int[] read;
    private final JoinColumns columns;
    private final int width;
    private int[] kept = new int[0];

    Residual(
            List<Expression> conjuncts,
            List<SqlType> leftTypes,
            List<SqlType> rightTypes,
            MemoryAccount memory,
            Warnings warnings) {
        selector = Selector.of(conjuncts, memory, warnings);
        read = conjuncts.stream()
                .flatMapToInt(conjunct -> Expressions.columnsOf(conjunct).stream())
                .distinct()
                .toArray();
        columns = new JoinColumns(read, leftTypes, rightTypes);
        width = leftTypes.size() + rightTypes.size();
    }

    /** Drops the pairs that fail. */
    void filter(Pairs pairs, Batch left, Batch right) {
        Batch dense = pairs.assemble(columns, left, right);
        Vector[] placed = new Vector[width];
        for (int i = 0; i < read.length; i++) {
            placed[read[i]] = dense.column(i);
        }
        kept = Positions.roomFor(kept, pairs.count());
        pairs.keep(kept, selector.select(new Batch(placed, pairs.count()), kept));
    }
}
