package io.nyala.functions.aggregate;

import static java.util.stream.Collectors.joining;

import io.nyala.functions.FunctionDoc;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The aggregate functions by name. */
public final class Aggregates {
    /** The planner's own aggregate, for scalar subqueries. */
    private static final String SINGLE_VALUE = "single_value";

    private static final List<AggregateFunction> DECLARED = Stream.of(
                    BasicAggregates.ALL,
                    StatisticalAggregates.ALL,
                    DistributionAggregates.ALL,
                    CardinalityAggregates.ALL,
                    CollectionAggregates.ALL,
                    SketchAggregates.ALL)
            .flatMap(List::stream)
            .toList();

    private static final Map<String, AggregateFunction> BY_NAME = DECLARED.stream()
            .flatMap(function -> function.doc().names().stream().map(name -> Map.entry(name, function)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private Aggregates() {}

    /** Whether a query can call an aggregate of this name. */
    public static boolean isAggregate(String name) {
        return BY_NAME.containsKey(name);
    }

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    public static List<FunctionDoc> docs() {
        return DECLARED.stream().map(AggregateFunction::doc).toList();
    }

    public static AggregateFunction declaration(String name) {
        AggregateFunction function = BY_NAME.get(name);
        if (function == null) {
            throw new NyalaException(ErrorCode.UNKNOWN_FUNCTION, "no aggregate function `" + name + "`");
        }
        return function;
    }

    /** With no arguments, {@code count} is {@code count(*)}. Binding a result's own types gives that result again. */
    public static BoundAggregate bind(String name, List<SqlType> types) {
        if (name.equals(SINGLE_VALUE)) {
            SqlType type = types.getFirst();
            return BoundAggregate.nullIfEmpty(
                    name, types, type, List.of(type, SqlType.BIGINT), memory -> new SingleValue(type, memory));
        }
        AggregateFunction function = declaration(name);
        BoundAggregate bound = function.binder().bind(name, List.copyOf(types));
        if (bound == null) {
            String given = types.stream().map(SqlType::toString).collect(joining(", "));
            String taken = function.doc().signatures().getFirst().split(" -> ", -1)[0];
            throw new NyalaException(
                    ErrorCode.TYPE_MISMATCH, name + "() does not take (" + given + "), but (" + taken + ")");
        }
        return bound;
    }
}
