package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.Vector;

/** A compiled expression. It is never asked for no rows. */
interface Node {
    /** A vector as long as the batch, in which only the slots of {@code rows} mean anything or may be read as text. */
    Vector evaluate(Batch batch, Rows rows);

    /** Writes those of the rows for which this is true, and returns their count. The array may be that of the rows. */
    default int select(Batch batch, Rows rows, int[] selected) {
        return rows.pickTrue(evaluate(batch, rows), selected);
    }

    record Column(int index) implements Node {
        @Override
        public Vector evaluate(Batch batch, Rows rows) {
            return batch.column(index);
        }
    }

    record Constant(ConstantVector value) implements Node {
        @Override
        public Vector evaluate(Batch batch, Rows rows) {
            return value.withSize(batch.size());
        }
    }
}
