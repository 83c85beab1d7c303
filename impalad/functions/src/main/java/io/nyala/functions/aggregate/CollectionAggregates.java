package io.nyala.functions.aggregate;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.util.List;

/** The aggregates that make arrays. */
final class CollectionAggregates {
    static final List<AggregateFunction> ALL = List.of(
            AggregateFunction.of(
                    "collect_list",
                    "T -> ARRAY<T>",
                    "The values that are not NULL, in no particular order.",
                    "collect_list(n) FROM t WHERE id IN (2, 3, 5) -> [20,20]",
                    (name, types) -> types.size() == 1 ? collect(name, types.getFirst(), false) : null),
            AggregateFunction.unary(
                            "collect_set",
                            "T -> ARRAY<T>",
                            "The distinct values that are not NULL, in no particular order.",
                            "collect_set(n) FROM t WHERE id IN (2, 3, 5) -> [20]",
                            (name, type) -> collect(name, type, true))
                    .ignoringDuplicates());

    private CollectionAggregates() {}

    private static BoundAggregate collect(String name, SqlType type, boolean distinct) {
        SqlType array = SqlType.array(type);
        return new BoundAggregate(
                name,
                List.of(type),
                array,
                List.of(array),
                new Value.OfList(List.of()),
                memory -> new Collect(type, distinct, memory));
    }
}
