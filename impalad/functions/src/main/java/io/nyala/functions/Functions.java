package io.nyala.functions;

import static java.util.stream.Collectors.joining;

import io.nyala.columns.Value;
import io.nyala.functions.call.ResultRule;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds scalar functions. Names are in lower case, and failures carry no position. */
public final class Functions {
    private Functions() {}

    public static boolean exists(String name) {
        return !Registry.overloads(name).isEmpty();
    }

    /** All names, in alphabetical order. */
    public static Set<String> names() {
        return Registry.names();
    }

    /** Chooses the overload that needs the mildest implicit casts. */
    public static BoundFunction bind(String name, List<SqlType> argumentTypes) {
        return bind(name, argumentTypes, Collections.nCopies(argumentTypes.size(), Optional.empty()));
    }

    /**
     * Binds a call whose type may depend on a value, as that of {@code round(price, 1)} does.
     *
     * @param constants the value of each argument that is constant
     */
    public static BoundFunction bind(String name, List<SqlType> argumentTypes, List<Optional<Value>> constants) {
        if (!exists(name) || name.equals(Operators.CAST)) {
            throw new NyalaException(ErrorCode.UNKNOWN_FUNCTION, "no function `" + name + "`" + similarNames(name));
        }
        List<SqlType> given = Operators.operandTypes(name, argumentTypes);
        Overload best = Registry.overloads(name).stream()
                .filter(overload -> overload.cost(given) >= 0)
                .min(Comparator.comparingInt(overload -> overload.cost(given)))
                .orElseThrow(() -> mismatch(name, argumentTypes));
        List<SqlType> types = best.convert(given);
        return lookup(name, types, best.method().declaration().result().apply(best.result(), types, constants));
    }

    /** Whether the type of a call may depend on the value of an integer argument. */
    public static boolean takesPlaces(String name) {
        return Registry.overloads(name).stream()
                .map(overload -> overload.method().declaration().result())
                .anyMatch(rule -> rule == ResultRule.ROUNDED || rule == ResultRule.TRUNCATED);
    }

    /** The explicit cast between two types. */
    public static BoundFunction cast(SqlType from, SqlType to) {
        if (!Coercion.canCastExplicitly(from, to)) {
            throw new NyalaException(ErrorCode.TYPE_MISMATCH, "cannot cast " + from + " to " + to);
        }
        return lookup(Operators.CAST, List.of(from), to);
    }

    /** Finds again what {@link #bind} or {@link #cast} gave, by its name and exact types. */
    public static BoundFunction lookup(String name, List<SqlType> argumentTypes, SqlType resultType) {
        // No method ever sees the value of a bare NULL, so any cast to the type will do.
        boolean castsNull = name.equals(Operators.CAST) && argumentTypes.equals(List.of(SqlType.NULL));
        List<SqlType> types = castsNull ? List.of(resultType) : argumentTypes;
        for (Overload overload : Registry.overloads(name)) {
            if (overload.runs(types, resultType)) {
                return new BoundFunction(name, List.copyOf(argumentTypes), resultType, overload.method());
            }
        }
        throw new NyalaException(
                ErrorCode.NOT_SUPPORTED, "there is no " + describe(name, argumentTypes) + " that gives " + resultType);
    }

    static boolean hasCast(SqlType from, SqlType to) {
        return Registry.overloads(Operators.CAST).stream().anyMatch(overload -> overload.runs(List.of(from), to));
    }

    private static NyalaException mismatch(String name, List<SqlType> types) {
        String candidates = Registry.overloads(name).stream()
                .map(overload -> overload.describe(name))
                .distinct()
                .collect(joining(", "));
        return new NyalaException(
                ErrorCode.TYPE_MISMATCH, "no function matches " + describe(name, types) + ". There are: " + candidates);
    }

    private static String describe(String name, List<SqlType> types) {
        return types.stream().map(SqlType::toString).collect(joining(", ", name + "(", ")"));
    }

    private static String similarNames(String name) {
        String similar = names().stream()
                .filter(known -> !known.equals(name) && differByOneSlip(name, known))
                .collect(joining("` or `"));
        return similar.isEmpty() ? "" : ". Did you mean `" + similar + "`?";
    }

    /** Whether the names differ only in two neighbouring letters, or one if they are short. */
    private static boolean differByOneSlip(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        int head = 0;
        while (head < shorter && a.charAt(head) == b.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && a.charAt(a.length() - 1 - tail) == b.charAt(b.length() - 1 - tail)) {
            tail++;
        }
        return Math.max(a.length(), b.length()) - head - tail <= (shorter > 4 ? 2 : 1);
    }
}
