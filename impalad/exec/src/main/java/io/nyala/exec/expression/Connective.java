package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import java.util.Arrays;

/** AND or OR, with three truth values. An operand sees only the rows that those before it left undecided. */
final class Connective implements Node {
    private static final long FALSE = 0;
    private static final long TRUE = 1;

    private final Node[] operands;
    /** The value of an operand that settles the result. */
    private final long decisive;

    private final Scratch scratch = new Scratch();
    private final Scratch hits = new Scratch();
    private final VectorSelector flattener = new VectorSelector();

    private Connective(Node[] operands, long decisive) {
        this.operands = operands;
        this.decisive = decisive;
    }

    static Connective and(Node[] operands) {
        return new Connective(operands, FALSE);
    }

    static Connective or(Node[] operands) {
        return new Connective(operands, TRUE);
    }

    @Override
    public Vector evaluate(Batch batch, Rows rows) {
        int size = batch.size();
        long[] truths = scratch.longs(size);
        Arrays.fill(truths, 0, size, decisive ^ 1);
        boolean[] nulls = scratch.flags(size, false);
        boolean mayHaveNulls = false;
        Rows open = rows;
        for (int i = 0; i < operands.length && !open.isEmpty(); i++) {
            LongVector operand = (LongVector) flattener.flatten(operands[i].evaluate(batch, open));
            mayHaveNulls |= operand.mayHaveNulls();
            open = settle(operand, open, truths, nulls, scratch.positions(size));
        }
        return new LongVector(truths, mayHaveNulls ? nulls : null, size);
    }

    /** Takes an operand into the result, and returns the rows that it leaves open. */
    private Rows settle(LongVector operand, Rows open, long[] truths, boolean[] nulls, int[] stillOpen) {
        int count = 0;
        for (int i = 0; i < open.count(); i++) {
            int row = open.positions()[i];
            boolean isNull = operand.isNull(row);
            int undecided = isNull ? 1 : (int) (operand.values()[row] ^ decisive);
            truths[row] = decisive ^ undecided;
            nulls[row] = undecided != 0 && (nulls[row] || isNull);
            stillOpen[count] = row;
            count += undecided;
        }
        return new Rows(stillOpen, count);
    }

    @Override
    public int select(Batch batch, Rows rows, int[] selected) {
        return decisive == FALSE ? selectByAll(batch, rows, selected) : selectByAny(batch, rows, selected);
    }

    private int selectByAll(Batch batch, Rows rows, int[] selected) {
        Rows kept = rows;
        for (int i = 0; i < operands.length && !kept.isEmpty(); i++) {
            kept = new Rows(selected, operands[i].select(batch, kept, selected));
        }
        return operands.length == 0 ? rows.copyTo(selected) : kept.count();
    }

    private int selectByAny(Batch batch, Rows rows, int[] selected) {
        boolean[] isHit = scratch.flags(batch.size(), false);
        int[] found = hits.positions(batch.size());
        int[] stillOpen = scratch.positions(batch.size());
        Rows open = rows;
        for (int i = 0; i < operands.length && !open.isEmpty(); i++) {
            Rows hit = new Rows(found, operands[i].select(batch, open, found));
            hit.set(isHit, true);
            if (!hit.isEmpty() && i < operands.length - 1) {
                open = new Rows(stillOpen, open.pick(isHit, false, stillOpen));
            }
        }
        return rows.pick(isHit, true, selected);
    }
}
