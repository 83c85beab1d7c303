package io.nyala.functions;

import static java.util.stream.Collectors.joining;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.Arguments;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Doubles;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Texts;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.TypeKind;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A method with a {@link Scalar} annotation, and what each of its parameters is for.
 *
 * @param roles one for each parameter; the arguments come first
 */
public record ScalarMethod(Method method, Scalar declaration, List<Role> roles) {
    public enum Role {
        ARGUMENT,
        /** All remaining arguments, as {@link Texts}, {@link Doubles} or {@link Arguments}. */
        REST,
        NULLS,
        SITE,
        STATE,
        RESULT
    }

    private static final Map<Class<?>, TypeKind> KINDS = Map.ofEntries(
            Map.entry(boolean.class, TypeKind.BOOLEAN),
            Map.entry(byte.class, TypeKind.TINYINT),
            Map.entry(short.class, TypeKind.SMALLINT),
            Map.entry(int.class, TypeKind.INT),
            Map.entry(long.class, TypeKind.BIGINT),
            Map.entry(float.class, TypeKind.FLOAT),
            Map.entry(double.class, TypeKind.DOUBLE),
            Map.entry(Decimal.class, TypeKind.DECIMAL),
            Map.entry(Timestamp.class, TypeKind.TIMESTAMP),
            Map.entry(Text.class, TypeKind.STRING),
            Map.entry(Texts.class, TypeKind.STRING),
            Map.entry(Doubles.class, TypeKind.DOUBLE),
            Map.entry(TextBuilder.class, TypeKind.STRING));

    static ScalarMethod of(Method method) {
        List<Role> roles = new ArrayList<>();
        for (Class<?> parameter : method.getParameterTypes()) {
            roles.add(roleOf(parameter));
        }
        if (method.getReturnType() == void.class) {
            roles.set(roles.size() - 1, Role.RESULT);
        }
        return new ScalarMethod(method, method.getAnnotation(Scalar.class), List.copyOf(roles));
    }

    private static Role roleOf(Class<?> parameter) {
        if (KINDS.containsKey(parameter)) {
            return parameter == Texts.class || parameter == Doubles.class ? Role.REST : Role.ARGUMENT;
        }
        if (parameter == Arguments.class) {
            return Role.REST;
        }
        if (parameter == Nulls.class) {
            return Role.NULLS;
        }
        return parameter == CallSite.class ? Role.SITE : Role.STATE;
    }

    public boolean has(Role role) {
        return roles.contains(role);
    }

    /** Whether the last argument of a signature may repeat. */
    boolean isVariadic() {
        return has(Role.REST) && parameterClass(roles.indexOf(Role.REST)) != Arguments.class;
    }

    /** How many arguments have a parameter of their own. */
    public int fixedArguments() {
        return Collections.frequency(roles, Role.ARGUMENT);
    }

    public Class<?> parameterClass(int index) {
        return method.getParameterTypes()[index];
    }

    /** The class that is returned or filled. */
    public Class<?> resultClass() {
        return has(Role.RESULT) ? parameterClass(roles.size() - 1) : method.getReturnType();
    }

    /** The object that the method keeps for one call site and thread, if it has one. */
    public @Nullable Object newState(CallSite site, MemoryAccount memory) {
        if (!has(Role.STATE)) {
            return null;
        }
        try {
            // A record also has its canonical constructor, and reflection lists them in any order.
            Constructor<?> constructor = Arrays.stream(
                            parameterClass(roles.indexOf(Role.STATE)).getConstructors())
                    .filter(known -> known.getParameterCount() == 0 || known.getParameterTypes()[0] == CallSite.class)
                    .findFirst()
                    .orElseThrow();
            return constructor.newInstance(Arrays.copyOf(new Object[] {site, memory}, constructor.getParameterCount()));
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
    }

    static NyalaException failure(ReflectiveOperationException e) {
        return NyalaException.from(Objects.requireNonNullElse(e.getCause(), e));
    }

    /** The declared signatures, or else the one that the Java types give. */
    List<String> signatures() {
        if (declaration.types().length > 0) {
            return List.of(declaration.types());
        }
        String parameters = IntStream.range(0, fixedArguments() + (has(Role.REST) ? 1 : 0))
                .mapToObj(i -> String.valueOf(KINDS.get(parameterClass(i))))
                .collect(joining(", "));
        return List.of(parameters + " -> " + KINDS.get(resultClass()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScalarMethod that && method.equals(that.method);
    }

    @Override
    public int hashCode() {
        return method.hashCode();
    }
}
