package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.StructVector;
import io.nyala.columns.Vector;
import java.util.Arrays;
import java.util.List;

/** A struct with a field for each operand. */
final class StructConstructor implements Node {
    private final Node[] operands;
    private final BatchSelector flattener;

    StructConstructor(Node[] operands) {
        this.operands = operands;
        this.flattener = new BatchSelector(operands.length);
    }

    @Override
    public StructVector evaluate(Batch batch, Rows rows) {
        Vector[] fields = new Vector[operands.length];
        Arrays.setAll(fields, i -> operands[i].evaluate(batch, rows));
        return new StructVector(List.of(flattener.flatten(new Batch(fields, batch.size()))), null, batch.size());
    }
}
