package io.nyala.exec.expression;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.user.LoadedFunction;
import io.nyala.exec.user.RunningFunctions;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.user.UserArgument;
import io.nyala.functions.user.UserInstance;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a user's function for each row, also with arguments that are NULL. */
final class UserCall implements Operation {
    private final LoadedFunction function;
    private final List<UserArgument> declared;
    private final SqlType type;
    private final VectorSelector[] flatteners;
    private final Scratch scratch = new Scratch();
    private final TextBuilder text;
    private @Nullable UserInstance instance;

    UserCall(PlanProto.UserCall call, SqlType type, MemoryAccount memory) {
        this.type = type;
        function = RunningFunctions.find(call.getCodeId());
        declared = call.getArgumentsList().stream()
                .map(argument -> UserArgument.of(Expressions.typeOf(argument), Expressions.constantOf(argument)))
                .toList();
        text = new TextBuilder(memory);
        flatteners = new VectorSelector[declared.size()];
        Arrays.setAll(flatteners, _ -> new VectorSelector());
    }

    @Override
    public FlatVector apply(Vector[] given, Rows rows, int size) {
        UserInstance target = instance != null ? instance : function.newInstance(declared, type);
        instance = target;
        FlatVector[] arguments = new FlatVector[given.length];
        Arrays.setAll(arguments, i -> flatteners[i].flatten(given[i]));
        return function.guard(() -> call(target, arguments, rows, size));
    }

    private FlatVector call(UserInstance target, FlatVector[] arguments, Rows rows, int size) throws Throwable {
        FlatVector result = scratch.vector(Layout.of(type), size);
        boolean[] nulls = scratch.flags(size, true);
        BytesVector slices = result instanceof BytesVector bytes ? bytes : null;
        if (slices != null) {
            Arrays.fill(slices.starts(), 0, size, 0);
            Arrays.fill(slices.lengths(), 0, size, 0);
            text.clear();
        }
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.positions()[i];
            int start = text.length();
            nulls[row] = !target.call(arguments, row, result, text);
            if (slices != null) {
                slices.starts()[row] = start;
                slices.lengths()[row] = text.length() - start;
            }
        }
        return slices == null
                ? result.withNulls(nulls)
                : new BytesVector(text.data(), slices.starts(), slices.lengths(), nulls, size);
    }
}
