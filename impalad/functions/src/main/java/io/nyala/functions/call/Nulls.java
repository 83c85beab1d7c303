package io.nyala.functions.call;

import org.jspecify.annotations.Nullable;

/** Lets a function return NULL, warn of its result and, if it accepts NULLs, see which of its arguments are. */
public final class Nulls {
    private final boolean[] @Nullable [] argumentMasks;
    private final boolean[] resultMask;
    private final Warnings warnings;
    private int row;
    private boolean returnedNull;

    public Nulls(boolean[] @Nullable [] argumentMasks, boolean[] resultMask) {
        this(argumentMasks, resultMask, Warnings.IGNORED);
    }

    /** An argument without NULLs needs no mask. */
    public Nulls(boolean[] @Nullable [] argumentMasks, boolean[] resultMask, Warnings warnings) {
        this.argumentMasks = argumentMasks;
        this.resultMask = resultMask;
        this.warnings = warnings;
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

    /** As {@link #returnNull()}, with a warning that says why. */
    public byte returnNull(String warning) {
        warn(warning);
        return returnNull();
    }

    /** Tells the client. Every row may do so: the message should be one that is not built anew each time. */
    public void warn(String warning) {
        warnings.add(warning);
    }

    /** Whether any row's result was made NULL. */
    public boolean returnedNull() {
        return returnedNull;
    }
}
