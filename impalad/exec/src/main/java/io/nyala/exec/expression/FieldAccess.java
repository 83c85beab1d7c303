package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.StructVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;

/** A field of a struct. */
final class FieldAccess implements Node {
    private final Node struct;
    private final int index;
    private final VectorSelector flattener = new VectorSelector();

    FieldAccess(Node struct, int index) {
        this.struct = struct;
        this.index = index;
    }

    @Override
    public Vector evaluate(Batch batch, Rows rows) {
        return ((StructVector) flattener.flatten(struct.evaluate(batch, rows))).field(index);
    }
}
