package io.nyala.functions.call;

import io.nyala.columns.BytesVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The arguments that have no parameter of their own, for a method whose signatures mix strings and integers there. */
public final class Arguments {
    private final Vector[] vectors;
    private final @Nullable Text[] holders;
    private int row;

    /** The arguments from {@code first} on, which must be flat. */
    public Arguments(Vector[] arguments, int first) {
        vectors = Arrays.copyOfRange(arguments, first, arguments.length);
        holders = new Text[vectors.length];
        for (int i = 0; i < vectors.length; i++) {
            holders[i] = vectors[i] instanceof BytesVector bytes ? new Text(bytes.data()) : null;
        }
    }

    public void moveTo(int newRow) {
        row = newRow;
    }

    public int size() {
        return vectors.length;
    }

    /** The argument, unless it is an integer. */
    public @Nullable Text text(int index) {
        Text holder = holders[index];
        if (holder != null && vectors[index] instanceof BytesVector bytes) {
            holder.load(bytes.starts()[row], bytes.lengths()[row]);
        }
        return holder;
    }

    public int integer(int index) {
        return (int) ((LongVector) vectors[index]).values()[row];
    }
}
