package io.nyala.exec.expression;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.BoundFunction;
import io.nyala.functions.ScalarMethod;
import io.nyala.functions.ScalarMethod.Role;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Warnings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a function's method in a generated loop. Rows with a NULL argument are set aside first. */
final class FunctionCall implements Operation {
    private final BoundFunction function;
    private final ScalarMethod method;
    private final CallSite site;
    private final Layout layout;
    private final @Nullable Object state;
    private final boolean needsFlatArguments;
    private final boolean takesAnyRow;
    private final VectorSelector[] flatteners;
    private final Scratch scratch = new Scratch();
    private final TextBuilder text;
    private final Warnings warnings;

    private @Nullable KernelShape shape;
    private @Nullable Kernel kernel;

    FunctionCall(BoundFunction function, CallSite site, MemoryAccount memory, Warnings warnings) {
        this.function = function;
        this.method = function.method();
        this.site = site;
        this.warnings = warnings;
        this.text = new TextBuilder(memory);
        this.layout = Layout.of(site.resultType());
        this.state = method.newState(site, memory);
        this.needsFlatArguments = method.has(Role.REST) || !function.propagatesNull();
        this.takesAnyRow =
                !function.canFail() && site.argumentTypes().stream().noneMatch(type -> Layout.of(type) == Layout.BYTES);
        this.flatteners =
                new VectorSelector[needsFlatArguments ? site.argumentTypes().size() : 0];
        Arrays.setAll(flatteners, _ -> new VectorSelector());
    }

    @Override
    public FlatVector apply(Vector[] arguments, Rows rows, int size) {
        return call(arguments, rows, size, warnings);
    }

    @Override
    public FlatVector applyAhead(Vector[] arguments, int size) {
        return call(arguments, Rows.first(size), size, Warnings.AS_FAILURES);
    }

    private FlatVector call(Vector[] given, Rows rows, int size, Warnings listener) {
        Vector[] arguments = needsFlatArguments ? flatten(given) : given;
        Rows live = function.propagatesNull() ? withoutNulls(arguments, rows, size) : rows;
        boolean skipsRows = live.count() < rows.count();
        boolean[] mask = skipsRows || method.has(Role.NULLS) ? scratch.flags(size, skipsRows) : null;
        if (mask != null && skipsRows) {
            live.set(mask, false);
        }
        Nulls nulls = mask == null ? null : new Nulls(argumentMasks(arguments), mask, listener);
        FlatVector result = emptyResult(live, size);
        if (!live.isEmpty()) {
            // Where most rows are wanted, a loop over all that the JIT can vectorise beats one that skips some.
            Rows computed = takesAnyRow && live.count() > live.end() / 2 ? Rows.first(live.end()) : live;
            run(new Kernel.Frame(arguments, computed, site, state, nulls, text, result), false);
            result = withData(result, arguments);
        }
        return skipsRows || (nulls != null && nulls.returnedNull()) ? result.withNulls(mask) : result;
    }

    @Override
    public int select(Vector[] arguments, Rows rows, int size, int[] selected) {
        if (needsFlatArguments || method.has(Role.NULLS)) {
            return Operation.super.select(arguments, rows, size, selected);
        }
        Rows live = withoutNulls(arguments, rows, size);
        return live.isEmpty() ? 0 : run(new Kernel.Frame(arguments, live, site, state, null, text, selected), true);
    }

    private int run(Kernel.Frame frame, boolean selects) {
        KernelShape wanted =
                KernelShape.of(method, frame.arguments(), layout, frame.rows().isDense(), selects);
        if (kernel == null || !wanted.equals(shape)) {
            kernel = Kernel.of(wanted);
            shape = wanted;
        }
        return kernel.run(frame);
    }

    private Rows withoutNulls(Vector[] arguments, Rows rows, int size) {
        Rows live = rows;
        for (Vector argument : arguments) {
            if (argument.mayHaveNulls()) {
                live = live.withoutNulls(argument, scratch.positions(size));
            }
        }
        return live;
    }

    private Vector[] flatten(Vector[] arguments) {
        Vector[] flat = new Vector[arguments.length];
        Arrays.setAll(flat, i -> flatteners[i].flatten(arguments[i]));
        return flat;
    }

    private static boolean[] @Nullable [] argumentMasks(Vector[] arguments) {
        boolean[] @Nullable [] masks = new boolean[arguments.length][];
        for (int i = 0; i < masks.length; i++) {
            masks[i] = arguments[i] instanceof FlatVector flat ? flat.nulls() : null;
        }
        return masks;
    }

    /** Slices that are left from an earlier batch would not be safe to read. */
    private FlatVector emptyResult(Rows live, int size) {
        FlatVector result = scratch.vector(layout, size);
        if (result instanceof BytesVector slices && live.count() < size) {
            Arrays.fill(slices.starts(), 0, size, 0);
            Arrays.fill(slices.lengths(), 0, size, 0);
        }
        text.clear();
        return result;
    }

    private FlatVector withData(FlatVector result, Vector[] arguments) {
        if (!(result instanceof BytesVector slices)) {
            return result;
        }
        byte[] data = method.has(Role.RESULT) ? text.data() : ((BytesVector) Kernel.valuesOf(arguments[0])).data();
        return new BytesVector(data, slices.starts(), slices.lengths(), null, slices.size());
    }
}
