package io.nyala.functions.aggregate;

import static io.nyala.functions.aggregate.AggregateFunction.isNumber;
import static io.nyala.functions.aggregate.AggregateFunction.promoted;
import static io.nyala.functions.aggregate.AggregateFunction.unary;
import static io.nyala.functions.aggregate.BoundAggregate.nullIfEmpty;
import static io.nyala.functions.aggregate.BoundAggregate.zeroIfEmpty;

import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.functions.Coercion;
import io.nyala.metadata.type.SqlType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates that count, add, pick or join values, with Impala's rules for their types. */
final class BasicAggregates {
    private static final int MIN_AVERAGE_SCALE = 6;
    private static final List<SqlType> COUNTER = List.of(SqlType.BIGINT);

    static final List<AggregateFunction> ALL = List.of(
            AggregateFunction.of(
                    "count",
                    "* | T | DISTINCT T... -> BIGINT",
                    "The number of rows in which no argument is NULL.",
                    "count(DISTINCT n, s) FROM t -> 4",
                    BasicAggregates::count),
            unary(
                    "count_if",
                    "BOOLEAN -> BIGINT",
                    "The number of rows in which the condition is true.",
                    "count_if(n > 10) FROM t -> 3",
                    (name, type) -> isTruth(type) ? total(name, SqlType.BOOLEAN) : null),
            unary(
                    "sum",
                    "number -> BIGINT|DOUBLE|DECIMAL",
                    "The sum. That of integers wraps around; that of DECIMALs has 38 digits.",
                    "sum(n) FROM t -> 100",
                    BasicAggregates::sum),
            unary(
                    "sum_init_zero",
                    "BIGINT -> BIGINT",
                    "The sum, which is 0 without values.",
                    "sum_init_zero(n) FROM t WHERE id = 5 -> 0",
                    (name, type) ->
                            Coercion.canCastImplicitly(type, SqlType.BIGINT) ? total(name, SqlType.BIGINT) : null),
            unary(
                    "avg",
                    "number|TIMESTAMP -> DOUBLE|DECIMAL|TIMESTAMP",
                    "The mean. That of DECIMALs has at least six places.",
                    "avg(n) FROM t -> 25",
                    BasicAggregates::average),
            unary("min", "T -> T", "The least value.", "min(n) FROM t -> 10", extreme(false))
                    .ignoringDuplicates(),
            unary("max", "T -> T", "The greatest value.", "max(s) FROM t -> c", extreme(true))
                    .ignoringDuplicates(),
            AggregateFunction.of(
                            "any_value",
                            "T -> T",
                            "One of the values that are not NULL.",
                            "any_value(s) FROM t WHERE id < 3 -> a",
                            BasicAggregates::anyValue)
                    .ignoringDuplicates(),
            AggregateFunction.of(
                            "aggif",
                            "BOOLEAN, T -> T",
                            "The value of one of the rows in which the condition is true.",
                            "aggif(id = 4, s) FROM t -> c",
                            BasicAggregates::valueWhere)
                    .ignoringDuplicates(),
            unary(
                            "bool_and",
                            "BOOLEAN -> BOOLEAN",
                            "Whether all values are true.",
                            "bool_and(n > 10) FROM t -> false",
                            (name, type) -> isTruth(type) ? extreme(false).bind(name, type) : null)
                    .ignoringDuplicates(),
            unary(
                            "bool_or",
                            "BOOLEAN -> BOOLEAN",
                            "Whether any value is true.",
                            "bool_or(n > 10) FROM t -> true",
                            (name, type) -> isTruth(type) ? extreme(true).bind(name, type) : null)
                    .ignoringDuplicates(),
            AggregateFunction.of(
                            "min_by",
                            "T, K -> T",
                            "The first argument in a row with the least second one.",
                            "min_by(s, n) FROM t -> a",
                            extremeBy(false))
                    .ignoringDuplicates(),
            AggregateFunction.of(
                            "max_by",
                            "T, K -> T",
                            "The first argument in a row with the greatest second one.",
                            "max_by(id, n) FROM t -> 4",
                            extremeBy(true))
                    .ignoringDuplicates(),
            AggregateFunction.of(
                    "group_concat",
                    "STRING[, STRING] -> STRING",
                    "The values, each but the first after its row's separator, which is `', '` if absent or NULL.",
                    "group_concat(s, '-') FROM t WHERE id < 3 -> a-a",
                    BasicAggregates::concatenation));

    private BasicAggregates() {}

    private static boolean isTruth(SqlType type) {
        return Coercion.canCastImplicitly(type, SqlType.BOOLEAN);
    }

    static BoundAggregate count(String name, List<SqlType> types) {
        return zeroIfEmpty(
                name,
                types,
                COUNTER,
                memory -> types.size() > 1 ? new CompleteRows(new Count(memory)) : new Count(memory));
    }

    private static BoundAggregate total(String name, SqlType type) {
        return zeroIfEmpty(name, List.of(type), COUNTER, Total::new);
    }

    private static @Nullable BoundAggregate sum(String name, SqlType type) {
        if (type.isDecimal()) {
            SqlType total = SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, type.scale());
            return nullIfEmpty(name, List.of(type), total, List.of(total), DecimalSum::new);
        }
        if (type.isFloatingPoint()) {
            return nullIfEmpty(name, List.of(type), SqlType.DOUBLE, List.of(SqlType.DOUBLE), DoubleSum::new);
        }
        return isNumber(type) ? nullIfEmpty(name, List.of(type), SqlType.BIGINT, COUNTER, IntegerSum::new) : null;
    }

    private static @Nullable BoundAggregate average(String name, SqlType type) {
        List<SqlType> exactState =
                List.of(SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, type.scale()), SqlType.BIGINT);
        if (type.isDecimal()) {
            int addedDigits = Math.max(0, MIN_AVERAGE_SCALE - type.scale());
            SqlType result = SqlType.decimal(
                    Math.min(type.precision() + addedDigits, SqlType.MAX_DECIMAL_PRECISION),
                    type.scale() + addedDigits);
            return nullIfEmpty(
                    name,
                    List.of(type),
                    result,
                    exactState,
                    memory -> new DecimalAverage(memory, addedDigits, Layout.of(result)));
        }
        if (type.equals(SqlType.TIMESTAMP)) {
            return nullIfEmpty(name, List.of(type), type, exactState, TimestampAverage::new);
        }
        List<SqlType> state = List.of(SqlType.DOUBLE, SqlType.BIGINT);
        return isNumber(type)
                ? nullIfEmpty(name, List.of(SqlType.DOUBLE), SqlType.DOUBLE, state, DoubleAverage::new)
                : null;
    }

    private static AggregateFunction.UnaryBinder extreme(boolean greatest) {
        return (name, given) -> {
            SqlType type = promoted(given);
            return nullIfEmpty(
                    name, List.of(type), type, List.of(type), memory -> Extreme.of(Layout.of(type), greatest, memory));
        };
    }

    private static @Nullable BoundAggregate anyValue(String name, List<SqlType> types) {
        return types.size() == 1
                ? nullIfEmpty(name, types, types.getFirst(), types, memory -> AnyValue.of(types.getFirst(), memory))
                : null;
    }

    private static @Nullable BoundAggregate valueWhere(String name, List<SqlType> types) {
        if (types.size() != 2 || !isTruth(types.getFirst())) {
            return null;
        }
        SqlType type = promoted(types.getLast());
        return nullIfEmpty(
                name, List.of(SqlType.BOOLEAN, type), type, List.of(type), memory -> new AnyValue(type, memory));
    }

    private static AggregateFunction.Binder extremeBy(boolean greatest) {
        return (name, types) -> types.size() == 2 && !types.getLast().isNested()
                ? nullIfEmpty(
                        name,
                        types,
                        types.getFirst(),
                        types,
                        memory -> new ExtremeBy(types.getFirst(), types.getLast(), greatest, memory))
                : null;
    }

    private static @Nullable BoundAggregate concatenation(String name, List<SqlType> types) {
        boolean fits = (types.size() == 1 || types.size() == 2)
                && types.stream().allMatch(type -> Coercion.canCastImplicitly(type, SqlType.STRING));
        return fits
                ? Summaries.bind(
                        name,
                        Collections.nCopies(types.size(), SqlType.STRING),
                        SqlType.STRING,
                        Value.NULL,
                        Concatenation::new)
                : null;
    }
}
