package io.nyala.server.catalog;

import io.nyala.columns.Value;
import io.nyala.exec.user.LoadedFunction;
import io.nyala.exec.user.UserLibraries;
import io.nyala.functions.user.UserArgument;
import io.nyala.metadata.function.Signature;
import io.nyala.metadata.function.UserCode;
import io.nyala.metadata.function.UserFunction;
import io.nyala.metadata.function.UserFunctions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds on to each function that a statement has looked up, so that all its calls run one version of one jar. */
final class StatementFunctions implements UserFunctions {
    private final FunctionCache functions;
    private final UserLibraries libraries;
    private final Map<List<String>, List<UserFunction>> seen = new HashMap<>();
    private final Map<UserFunction, UserCode> codes = new HashMap<>();

    StatementFunctions(FunctionCache functions, UserLibraries libraries) {
        this.functions = functions;
        this.libraries = libraries;
    }

    @Override
    public boolean exists(String database, String name) {
        return !find(database, name).isEmpty();
    }

    @Override
    public List<String> names(String database) {
        return functions.fetch(database).stream().map(UserFunction::name).toList();
    }

    @Override
    public List<Overload> overloads(String database, String name, List<Argument> arguments) {
        List<UserArgument> given = arguments.stream()
                .map(argument ->
                        UserArgument.of(argument.type(), argument.constant().map(Value::fromProto)))
                .toList();
        List<Overload> overloads = new ArrayList<>();
        for (UserFunction function : find(database, name)) {
            UserCode code = codes.computeIfAbsent(function, libraries::locate);
            try (LoadedFunction loaded = libraries.load(code)) {
                for (Signature signature :
                        function.signature().map(List::of).orElseGet(() -> loaded.signaturesFor(given))) {
                    overloads.add(new Overload(code, signature, loaded.isDeterministic()));
                }
            }
        }
        return overloads;
    }

    private List<UserFunction> find(String database, String name) {
        return seen.computeIfAbsent(List.of(database, name), _ -> functions.find(database, name));
    }
}
