package io.nyala.functions;

import static java.util.stream.Collectors.joining;

import io.nyala.columns.Layout;
import io.nyala.functions.call.ResultRule;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One signature of a method.
 *
 * @param uniform whether the arguments must agree in precision and scale too, as those declared {@code T, T} must
 */
record Overload(ScalarMethod method, List<TypeKind> parameters, TypeKind result, boolean uniform) {
    /** Every signature that a method's declaration stands for. */
    static List<Overload> allOf(ScalarMethod method) {
        List<Overload> overloads = new ArrayList<>();
        for (String signature : method.signatures()) {
            List<String> slots = Arrays.stream(signature.replace("->", ",").split(",", -1))
                    .map(String::strip)
                    .filter(slot -> !slot.isEmpty())
                    .toList();
            boolean uniform = signature.startsWith("T, T");
            for (String variable : alternatives(method.declaration().where())) {
                for (List<TypeKind> kinds : expand(slots, variable)) {
                    overloads.add(new Overload(method, kinds.subList(0, kinds.size() - 1), kinds.getLast(), uniform));
                }
            }
        }
        return overloads;
    }

    private static List<List<TypeKind>> expand(List<String> slots, String variable) {
        if (slots.isEmpty()) {
            return List.of(List.of());
        }
        List<List<TypeKind>> expanded = new ArrayList<>();
        for (List<TypeKind> head : expand(slots.subList(0, slots.size() - 1), variable)) {
            for (String kind : alternatives(slots.getLast())) {
                List<TypeKind> kinds = new ArrayList<>(head);
                kinds.add(TypeKind.valueOf(kind.equals("T") ? variable : kind));
                expanded.add(kinds);
            }
        }
        return expanded;
    }

    private static List<String> alternatives(String slot) {
        return List.of(slot.split("\\|", -1));
    }

    /** The cost of converting the arguments that the user wrote, or -1 if they do not fit. */
    int cost(List<SqlType> types) {
        if (!takes(types.size() + settings())) {
            return -1;
        }
        int total = 0;
        for (int i = 0; i < types.size(); i++) {
            int cost = Coercion.cost(types.get(i), parameter(i));
            if (cost < 0) {
                return -1;
            }
            total += cost;
        }
        return total;
    }

    /** What arguments that fit are cast to, and then the types of the settings. */
    List<SqlType> convert(List<SqlType> types) {
        List<SqlType> converted = new ArrayList<>();
        for (SqlType type : types) {
            TypeKind kind = parameter(converted.size());
            if (type.kind() == kind) {
                converted.add(type);
            } else {
                converted.add(kind == TypeKind.DECIMAL ? Coercion.asDecimal(type) : SqlType.of(kind));
            }
        }
        parameters.stream()
                .skip(parameters.size() - settings())
                .map(SqlType::of)
                .forEach(converted::add);
        return List.copyOf(converted);
    }

    /** The parameters that the user writes. */
    List<TypeKind> written() {
        return parameters.subList(0, parameters.size() - settings());
    }

    private int settings() {
        return method.declaration().settings().length;
    }

    /** Whether the method can run a call of exactly these types. */
    boolean runs(List<SqlType> types, SqlType resultType) {
        if (!hasKinds(types) || !gives(resultType)) {
            return false;
        }
        for (int i = 0; i < method.fixedArguments(); i++) {
            if (!holds(method.parameterClass(i), types.get(i))) {
                return false;
            }
        }
        return !uniform || types.get(0).equals(types.get(1));
    }

    private boolean hasKinds(List<SqlType> types) {
        boolean same = takes(types.size());
        for (int i = 0; same && i < types.size(); i++) {
            same = types.get(i).kind() == parameter(i);
        }
        return same;
    }

    private boolean gives(SqlType type) {
        return (type.kind() == result || method.declaration().result() == ResultRule.WIDER)
                && holds(method.resultClass(), type);
    }

    private static boolean holds(Class<?> carrier, SqlType type) {
        return carrier != long.class || Layout.of(type) == Layout.LONG;
    }

    private boolean takes(int count) {
        return method.isVariadic() ? count >= parameters.size() : count == parameters.size();
    }

    private TypeKind parameter(int index) {
        return parameters.get(Math.min(index, parameters.size() - 1));
    }

    String describe(String name) {
        return written().stream()
                .map(TypeKind::name)
                .collect(joining(", ", name + "(", method.isVariadic() ? "...)" : ")"));
    }
}
