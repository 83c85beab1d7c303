package io.nyala.exec.expression;

import io.nyala.columns.ConstantVector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.TextBuilder;
import org.jspecify.annotations.Nullable;

/** A generated loop around one function's method. It has no state, so all queries share it, and its compiled code. */
interface Kernel {
    /**
     * What one run works on.
     *
     * @param output the {@link FlatVector} to fill, or the {@code int[]} for the rows that are selected
     */
    record Frame(
            Vector[] arguments,
            Rows rows,
            CallSite site,
            @Nullable Object state,
            @Nullable Nulls nulls,
            TextBuilder text,
            Object output) {}

    /** Returns the number of rows that it selected, if it selects. */
    int run(Frame frame);

    static Kernel of(KernelShape shape) {
        return KernelGenerator.kernelFor(shape);
    }

    /** The vector that has the arrays of values. */
    static FlatVector valuesOf(Vector vector) {
        return switch (vector) {
            case FlatVector flat -> flat;
            case DictionaryVector coded -> coded.dictionary();
            case ConstantVector constant -> constant.value();
        };
    }
}
