package io.nyala.functions;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.nyala.functions.call.Scalar;
import io.nyala.metadata.type.TypeKind;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the reference of the scalar functions from their declarations. */
public final class ScalarDocs {
    private ScalarDocs() {}

    /** By the title of their family. */
    public static Map<String, List<FunctionDoc>> byFamily() {
        Map<String, List<FunctionDoc>> docs = new LinkedHashMap<>();
        for (Registry.Family family : Registry.FAMILIES) {
            docs.put(
                    family.title(),
                    Registry.methods(family)
                            .map(ScalarMethod::declaration)
                            .filter(declaration -> !declaration.doc().isEmpty())
                            .map(ScalarDocs::of)
                            .toList());
        }
        return docs;
    }

    private static FunctionDoc of(Scalar declaration) {
        Map<List<String>, List<Overload>> alike = Registry.overloads(declaration.name()[0]).stream()
                .sorted(Comparator.comparingInt(overload -> overload.written().size()))
                .collect(groupingBy(ScalarDocs::shape, LinkedHashMap::new, Collectors.toList()));
        List<String> signatures =
                alike.values().stream().map(ScalarDocs::signature).toList();
        return new FunctionDoc(List.of(declaration.name()), signatures, declaration.doc(), declaration.example());
    }

    /** Overloads that differ only in the kinds of their numbers, strings or times share a line. */
    private static List<String> shape(Overload overload) {
        Stream<String> groups = overload.written().stream().map(kind -> switch (kind) {
            case TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DECIMAL -> "number";
            case STRING, VARCHAR, CHAR, BINARY -> "bytes";
            case DATE, TIMESTAMP -> "time";
            default -> kind.name();
        });
        return Stream.concat(groups, Stream.of(rest(overload))).toList();
    }

    private static String rest(Overload overload) {
        return overload.method().has(ScalarMethod.Role.REST) ? "..." : "";
    }

    private static String signature(List<Overload> overloads) {
        String parameters = IntStream.range(0, overloads.getFirst().written().size())
                .mapToObj(
                        i -> describe(overloads, overload -> overload.written().get(i)))
                .collect(joining(", "));
        return parameters + rest(overloads.getFirst()) + " -> " + describe(overloads, Overload::result);
    }

    private static String describe(List<Overload> overloads, Function<Overload, TypeKind> slot) {
        return overloads.stream()
                .map(slot)
                .distinct()
                .sorted()
                .map(TypeKind::name)
                .collect(joining("|"))
                .replace(Scalar.INTEGERS, "integer")
                .replace("integer|" + Scalar.FLOATS + "|DECIMAL", "number")
                .replace(Scalar.TEXTS, "STRING");
    }
}
