package io.nyala.functions.call;

import io.nyala.columns.BytesVector;
import io.nyala.columns.Vector;
import java.util.Arrays;

/** The last arguments of a function that takes one or more strings. */
public final class Texts {
    private final BytesVector[] vectors;
    private final Text[] holders;
    private int row;

    /** The arguments from {@code first} on, which must be flat. */
    public Texts(Vector[] arguments, int first) {
        vectors = Arrays.copyOfRange(arguments, first, arguments.length, BytesVector[].class);
        holders = new Text[vectors.length];
        Arrays.setAll(holders, i -> new Text(vectors[i].data()));
    }

    public void moveTo(int newRow) {
        row = newRow;
    }

    public int size() {
        return holders.length;
    }

    public Text get(int index) {
        holders[index].load(vectors[index].starts()[row], vectors[index].lengths()[row]);
        return holders[index];
    }
}
