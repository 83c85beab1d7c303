package io.nyala.functions;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Settings;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A function with the types of one call.
 *
 * @param argumentTypes what the arguments must be cast to; the last are those of its settings
 */
public record BoundFunction(String name, List<SqlType> argumentTypes, SqlType resultType, ScalarMethod method) {
    public boolean isDeterministic() {
        return method.declaration().deterministic();
    }

    /** The arguments that follow those the user wrote. */
    public List<Value> settingsIn(Settings settings) {
        return Stream.of(method.declaration().settings())
                .map(setting -> setting.valueIn(settings))
                .toList();
    }

    /** Fails as an executor would before its first row, if a literal argument such as a pattern is bad. */
    public void checkLiterals(List<Optional<Value>> literals) {
        method.newState(new CallSite(argumentTypes, resultType, literals), MemoryAccount.UNCOUNTED);
    }

    /** Whether any NULL argument makes the result NULL. */
    public boolean propagatesNull() {
        return !method.declaration().acceptsNulls();
    }

    /** False only if no arguments make the call fail. */
    public boolean canFail() {
        return !method.declaration().neverFails();
    }

    /** Calls the function once, on values of its argument types. */
    public Value invoke(List<Value> arguments) {
        return invoke(arguments, Warnings.IGNORED);
    }

    public Value invoke(List<Value> arguments, Warnings warnings) {
        if (propagatesNull() && arguments.contains(Value.NULL)) {
            return Value.NULL;
        }
        return new Invocation(this, arguments, warnings).run();
    }
}
