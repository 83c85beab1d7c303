package io.nyala.functions.call;

import org.jspecify.annotations.Nullable;

/** Lets a function return NULL and, if it accepts NULLs, see which of its arguments are. */
public final class Nulls {
    private final boolean[] @Nullable [] argumentMasks;
    private final boolean[] resultMask;
    private int row;
    private boolean returnedNull;

    /** An argument without NULLs needs no mask. */
    public Nulls(boolean[] @Nullable [] argumentMasks, boolean[] resultMask) {
        this.argumentMasks = argumentMasks;
        this.resultMask = resultMask;
    }

    public void moveTo(int newRow) {
        row = newRow;
    }

    public boolean isNull(int argument) {
        boolean[] mask = argumentMasks[argument];
        return mask != null && mask[row];
    }

    /** Makes this row's result NULL, and gives a number for the function to return in its place. */
    public byte returnNull() {
        resultMask[row] = true;
        returnedNull = true;
        return 0;
    }

    /** Whether any row's result was made NULL. */
    public boolean returnedNull() {
        return returnedNull;
    }
}
