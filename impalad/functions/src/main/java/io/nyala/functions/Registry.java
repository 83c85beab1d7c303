package io.nyala.functions;

import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.scalar.Arithmetic;
import io.nyala.functions.scalar.Comparisons;
import io.nyala.functions.scalar.DateArithmetic;
import io.nyala.functions.scalar.DateFields;
import io.nyala.functions.scalar.DecimalArithmetic;
import io.nyala.functions.scalar.MadlibFunctions;
import io.nyala.functions.scalar.MathFunctions;
import io.nyala.functions.scalar.NumberCasts;
import io.nyala.functions.scalar.PatternFunctions;
import io.nyala.functions.scalar.RoundingFunctions;
import io.nyala.functions.scalar.StringFunctions;
import io.nyala.functions.scalar.SystemFunctions;
import io.nyala.functions.scalar.TextCasts;
import io.nyala.functions.scalar.TimeCasts;
import io.nyala.functions.sketch.DistinctSketchFunctions;
import io.nyala.functions.sketch.KllFunctions;
import io.nyala.functions.time.Clock;
import io.nyala.metadata.type.TypeKind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The overloads of every built-in scalar function, by name. */
final class Registry {
    private static final Class<?>[] FAMILIES = {
        Arithmetic.class,
        Clock.class,
        Comparisons.class,
        DateArithmetic.class,
        DateFields.class,
        DecimalArithmetic.class,
        DistinctSketchFunctions.class,
        KllFunctions.class,
        MadlibFunctions.class,
        MathFunctions.class,
        NumberCasts.class,
        PatternFunctions.class,
        RoundingFunctions.class,
        StringFunctions.class,
        SystemFunctions.class,
        TextCasts.class,
        TimeCasts.class,
    };

    /** Of two overloads that can run a call, the one on primitives is faster. The rest only makes the order stable. */
    private static final Comparator<Overload> PREFERENCE = Comparator.comparing(Registry::usesDecimalHolder)
            .thenComparing(Overload::parameters, Registry::compareKinds);

    private static final Map<String, List<Overload>> OVERLOADS = load();

    private Registry() {}

    static List<Overload> overloads(String name) {
        return OVERLOADS.getOrDefault(name, List.of());
    }

    static Set<String> names() {
        return Collections.unmodifiableSet(OVERLOADS.keySet());
    }

    private static Map<String, List<Overload>> load() {
        Map<String, List<Overload>> byName = new TreeMap<>();
        for (Class<?> family : FAMILIES) {
            for (Method method : family.getMethods()) {
                if (method.isAnnotationPresent(Scalar.class)) {
                    register(ScalarMethod.of(method), byName);
                }
            }
        }
        byName.values().forEach(overloads -> overloads.sort(PREFERENCE));
        return byName;
    }

    private static void register(ScalarMethod method, Map<String, List<Overload>> byName) {
        List<Overload> overloads = Overload.allOf(method);
        for (String name : method.declaration().name()) {
            byName.computeIfAbsent(name, _ -> new ArrayList<>()).addAll(overloads);
        }
    }

    private static boolean usesDecimalHolder(Overload overload) {
        return List.of(overload.method().method().getParameterTypes()).contains(Decimal.class);
    }

    private static int compareKinds(List<TypeKind> left, List<TypeKind> right) {
        return Arrays.compare(left.toArray(TypeKind[]::new), right.toArray(TypeKind[]::new));
    }
}
