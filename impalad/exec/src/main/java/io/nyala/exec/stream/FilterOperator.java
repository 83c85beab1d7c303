package io.nyala.exec.stream;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.expression.Selector;
import io.nyala.exec.pipeline.Positions;
import io.nyala.functions.call.Warnings;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;

/** Keeps the rows for which all conjuncts are true. */
public final class FilterOperator extends MappingOperator {
    private final Selector condition;
    private final BatchSelector selector;
    private int[] rows = new int[0];

    public FilterOperator(List<Expression> conjuncts, int width, MemoryAccount memory, Warnings warnings) {
        condition = Selector.of(conjuncts, memory, warnings);
        selector = new BatchSelector(width);
    }

    @Override
    Batch map(Batch input) {
        rows = Positions.roomFor(rows, input.size());
        int count = condition.select(input, rows);
        return count == input.size() ? input : selector.select(input, rows, count);
    }
}
