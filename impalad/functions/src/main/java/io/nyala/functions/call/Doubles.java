package io.nyala.functions.call;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.Vector;
import java.util.Arrays;

/** The last arguments of a function that takes one or more FLOATs or DOUBLEs. */
public final class Doubles {
    private final DoubleVector[] vectors;
    private int row;

    /** The arguments from {@code first} on, which must be flat. */
    public Doubles(Vector[] arguments, int first) {
        vectors = Arrays.copyOfRange(arguments, first, arguments.length, DoubleVector[].class);
    }

    public void moveTo(int newRow) {
        row = newRow;
    }

    public int size() {
        return vectors.length;
    }

    public double get(int index) {
        return vectors[index].values()[row];
    }
}
