package io.nyala.exec.expression;

import io.nyala.columns.ConstantVector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.Vector;
import io.nyala.functions.ScalarMethod;
import java.util.Arrays;
import java.util.List;

/**
 * All that the code of a {@link Kernel} depends on. Constants and scales are not part of it, so that there are few
 * shapes and a new query mostly finds them compiled.
 *
 * @param dense whether the rows are the first of the batch, without a gap
 * @param selects whether the loop lists the rows whose result is true, and stores no results
 */
record KernelShape(ScalarMethod method, List<Input> inputs, Layout result, boolean dense, boolean selects) {
    enum Encoding {
        FLAT,
        DICTIONARY,
        CONSTANT
    }

    record Input(Layout layout, Encoding encoding) {}

    static KernelShape of(ScalarMethod method, Vector[] arguments, Layout result, boolean dense, boolean selects) {
        Input[] inputs = new Input[method.fixedArguments()];
        Arrays.setAll(inputs, i -> new Input(arguments[i].layout(), encodingOf(arguments[i])));
        return new KernelShape(method, List.of(inputs), result, dense, selects);
    }

    private static Encoding encodingOf(Vector vector) {
        return switch (vector) {
            case FlatVector _ -> Encoding.FLAT;
            case DictionaryVector _ -> Encoding.DICTIONARY;
            case ConstantVector _ -> Encoding.CONSTANT;
        };
    }
}
