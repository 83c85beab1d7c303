package io.nyala.exec.stream;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.expression.Evaluator;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Source;
import io.nyala.functions.call.Warnings;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Expression;
import java.util.Iterator;

/** Rows of expressions that read no column. */
public final class ValuesSource implements Source {
    private static final Batch ONE_ROW = new Batch(new Vector[0], 1);

    private final Iterator<PlanProto.ExpressionList> rows;
    private final BatchBuilder output;
    private final MemoryTracker memory;
    private final Warnings warnings;
    private final int batchSize;

    public ValuesSource(PlanProto.Values node, OperatorContext context) {
        rows = node.getRowsList().iterator();
        output = new BatchBuilder(context.outputTypes(), context.memory());
        memory = context.memory();
        warnings = context.functionWarnings();
        batchSize = context.batchSize();
    }

    @Override
    public Poll poll() {
        output.clear();
        while (output.size() < batchSize && rows.hasNext()) {
            output.appendRow(
                    rows.next().getItemsList().stream().map(this::evaluate).toList());
        }
        return output.size() == 0 ? Poll.FINISHED : new Poll.Rows(output.build());
    }

    private Value evaluate(Expression expression) {
        if (expression.hasLiteral()) {
            return Value.fromProto(expression.getLiteral());
        }
        try (MemoryTracker scratch = memory.child("an expression")) {
            return Evaluator.of(expression, scratch, warnings).evaluate(ONE_ROW).valueAt(0);
        }
    }
}
