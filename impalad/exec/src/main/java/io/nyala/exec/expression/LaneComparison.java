package io.nyala.exec.expression;

import io.nyala.columns.DictionaryVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.exec.expression.Lanes.Relation;
import io.nyala.functions.BoundFunction;
import io.nyala.functions.Operators;
import java.util.Arrays;
import java.util.Set;

/** A comparison of longs or doubles that selects by {@link Lanes} as far as it can, and by its function from there. */
final class LaneComparison implements Operation {
    private final Operation function;
    private final Relation relation;
    private final boolean swapped;
    private final int[] lastRows = new int[Lanes.STEP];

    private LaneComparison(Operation function, Relation relation, boolean swapped) {
        this.function = function;
        this.relation = relation;
        this.swapped = swapped;
    }

    /** The same operation, faster if the function is a comparison. */
    static Operation accelerate(BoundFunction function, Operation call) {
        if (Set.copyOf(function.argumentTypes()).size() != 1) {
            return call;
        }
        return switch (function.name()) {
            case Operators.EQ -> new LaneComparison(call, Relation.EQUAL, false);
            case Operators.NE -> new LaneComparison(call, Relation.UNEQUAL, false);
            case Operators.LT -> new LaneComparison(call, Relation.LESS, false);
            case Operators.LE -> new LaneComparison(call, Relation.LESS_OR_EQUAL, false);
            case Operators.GT -> new LaneComparison(call, Relation.LESS, true);
            case Operators.GE -> new LaneComparison(call, Relation.LESS_OR_EQUAL, true);
            default -> call;
        };
    }

    @Override
    public FlatVector apply(Vector[] arguments, Rows rows, int size) {
        return function.apply(arguments, rows, size);
    }

    @Override
    public int select(Vector[] arguments, Rows rows, int size, int[] selected) {
        Vector left = arguments[swapped ? 1 : 0];
        Vector right = arguments[swapped ? 0 : 1];
        int reach = Lanes.reach(rows);
        int found;
        if (reach > 0 && left instanceof LongVector a && right instanceof LongVector b) {
            found = Lanes.select(a.values(), relation, b.values(), reach, selected);
        } else if (reach > 0 && hasDoubleLanes(left) && hasDoubleLanes(right)) {
            found = Lanes.select(lanes(left), mask(left), relation, lanes(right), mask(right), reach, selected);
        } else {
            return function.select(arguments, rows, size, selected);
        }
        found = new Rows(selected, found)
                .withoutNulls(left, selected)
                .withoutNulls(right, selected)
                .count();
        Arrays.setAll(lastRows, i -> reach + i);
        int more = function.select(arguments, new Rows(lastRows, rows.count() - reach), size, lastRows);
        System.arraycopy(lastRows, 0, selected, found, more);
        return found + more;
    }

    private static boolean hasDoubleLanes(Vector vector) {
        return vector.layout() == Layout.DOUBLE && !(vector instanceof DictionaryVector);
    }

    private static double[] lanes(Vector vector) {
        double[] values = ((DoubleVector) Kernel.valuesOf(vector)).values();
        if (vector instanceof FlatVector) {
            return values;
        }
        double[] repeated = new double[Lanes.STEP];
        Arrays.fill(repeated, values[0]);
        return repeated;
    }

    private static int mask(Vector vector) {
        return vector instanceof FlatVector ? -1 : 0;
    }
}
