package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.ListVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;

/** An array or a map with an element for each operand. */
final class ListConstructor implements Node {
    private final Node[] operands;
    private final MemoryAccount memory;
    private final VectorBuilder byOperand;
    private final VectorBuilder byRow;
    private final Scratch starts = new Scratch();
    private final Scratch lengths = new Scratch();
    private int[] order = new int[0];

    ListConstructor(Node[] operands, SqlType elementType, MemoryAccount memory) {
        this.operands = operands;
        this.memory = memory;
        this.byOperand = VectorBuilder.of(elementType, memory);
        this.byRow = VectorBuilder.of(elementType, memory);
    }

    @Override
    public Vector evaluate(Batch batch, Rows rows) {
        byOperand.clear();
        for (Node operand : operands) {
            byOperand.appendRows(operand.evaluate(batch, rows), rows.positions(), 0, rows.count());
        }
        order = memory.grow(order, byOperand.size());
        int size = batch.size();
        ListVector lists = new ListVector(byOperand.build(), starts.zeros(size), lengths.zeros(size), null, size);
        for (int i = 0; i < rows.count(); i++) {
            lists.starts()[rows.positions()[i]] = i * operands.length;
            lists.lengths()[rows.positions()[i]] = operands.length;
            for (int place = 0; place < operands.length; place++) {
                order[i * operands.length + place] = place * rows.count() + i;
            }
        }
        byRow.clear();
        byRow.appendRows(lists.elements(), order, 0, byOperand.size());
        return lists.withElements(byRow.build());
    }
}
