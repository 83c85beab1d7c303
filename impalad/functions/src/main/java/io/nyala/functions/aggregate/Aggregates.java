package io.nyala.functions.aggregate;

import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The aggregate functions by name, with Impala's rules for their types. */
public final class Aggregates {
    private static final int MIN_AVERAGE_SCALE = 6;
    private static final Value ZERO = new Value.OfLong(0);

    private interface Binder {
        /** Nothing if the function does not take this type. */
        @Nullable
        BoundAggregate bind(String name, SqlType argument);
    }

    private static final Map<String, Binder> BINDERS = Map.ofEntries(
            Map.entry("count", (name, type) -> count(name, List.of(type))),
            Map.entry("sum", Aggregates::sum),
            Map.entry("avg", Aggregates::average),
            Map.entry("min", (name, type) -> extreme(name, type, false)),
            Map.entry("max", (name, type) -> extreme(name, type, true)),
            Map.entry("any_value", (name, type) -> extreme(name, type, false)),
            Map.entry("single_value", Aggregates::singleValue),
            Map.entry("ndv", Aggregates::distinctEstimate),
            Map.entry("variance", spread(Spread.Measure.SAMPLE_VARIANCE)),
            Map.entry("variance_samp", spread(Spread.Measure.SAMPLE_VARIANCE)),
            Map.entry("var_samp", spread(Spread.Measure.SAMPLE_VARIANCE)),
            Map.entry("variance_pop", spread(Spread.Measure.POPULATION_VARIANCE)),
            Map.entry("var_pop", spread(Spread.Measure.POPULATION_VARIANCE)),
            Map.entry("stddev", spread(Spread.Measure.SAMPLE_DEVIATION)),
            Map.entry("stddev_samp", spread(Spread.Measure.SAMPLE_DEVIATION)),
            Map.entry("stddev_pop", spread(Spread.Measure.POPULATION_DEVIATION)));

    private Aggregates() {}

    public static boolean isAggregate(String name) {
        return BINDERS.containsKey(name);
    }

    public static Set<String> names() {
        return BINDERS.keySet();
    }

    /** With no arguments, {@code count} is {@code count(*)}. */
    public static BoundAggregate bind(String name, List<SqlType> argumentTypes) {
        Binder binder = BINDERS.get(name);
        if (binder == null) {
            throw new NyalaException(ErrorCode.UNKNOWN_FUNCTION, "no aggregate function `" + name + "`");
        }
        if (name.equals("count") && argumentTypes.isEmpty()) {
            return count(name, argumentTypes);
        }
        if (argumentTypes.size() != 1) {
            throw new NyalaException(
                    ErrorCode.TYPE_MISMATCH, name + "() takes one argument, not " + argumentTypes.size());
        }
        SqlType type = argumentTypes.getFirst();
        BoundAggregate bound = type.isNested() ? null : binder.bind(name, type);
        if (bound == null) {
            throw new NyalaException(ErrorCode.TYPE_MISMATCH, name + "() does not take an argument of type " + type);
        }
        return bound;
    }

    private static BoundAggregate count(String name, List<SqlType> arguments) {
        return new BoundAggregate(
                name, List.copyOf(arguments), SqlType.BIGINT, List.of(SqlType.BIGINT), ZERO, Count::new);
    }

    private static @Nullable BoundAggregate sum(String name, SqlType type) {
        if (type.isDecimal()) {
            SqlType total = SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, type.scale());
            return nullIfEmpty(name, type, total, List.of(total), DecimalSum::new);
        }
        if (type.isFloatingPoint()) {
            return nullIfEmpty(name, type, SqlType.DOUBLE, List.of(SqlType.DOUBLE), DoubleSum::new);
        }
        return isNumber(type)
                ? nullIfEmpty(name, type, SqlType.BIGINT, List.of(SqlType.BIGINT), IntegerSum::new)
                : null;
    }

    private static @Nullable BoundAggregate average(String name, SqlType type) {
        if (type.isDecimal()) {
            SqlType total = SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, type.scale());
            SqlType result = SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, Math.max(type.scale(), MIN_AVERAGE_SCALE));
            int addedDigits = result.scale() - type.scale();
            return nullIfEmpty(
                    name,
                    type,
                    result,
                    List.of(total, SqlType.BIGINT),
                    memory -> new DecimalAverage(memory, addedDigits));
        }
        List<SqlType> state = List.of(SqlType.DOUBLE, SqlType.BIGINT);
        return isNumber(type) ? nullIfEmpty(name, SqlType.DOUBLE, SqlType.DOUBLE, state, DoubleAverage::new) : null;
    }

    private static BoundAggregate extreme(String name, SqlType type, boolean greatest) {
        Layout layout = Layout.of(type);
        return nullIfEmpty(name, type, type, List.of(type), memory -> Extreme.of(layout, greatest, memory));
    }

    private static BoundAggregate singleValue(String name, SqlType type) {
        Layout layout = Layout.of(type);
        return nullIfEmpty(name, type, type, List.of(type, SqlType.BIGINT), memory -> new SingleValue(layout, memory));
    }

    private static BoundAggregate distinctEstimate(String name, SqlType type) {
        return new BoundAggregate(
                name, List.of(type), SqlType.BIGINT, List.of(SqlType.BINARY), ZERO, DistinctEstimate::new);
    }

    private static Binder spread(Spread.Measure measure) {
        List<SqlType> state = List.of(SqlType.BIGINT, SqlType.DOUBLE, SqlType.DOUBLE);
        return (name, type) -> isNumber(type)
                ? nullIfEmpty(name, SqlType.DOUBLE, SqlType.DOUBLE, state, memory -> new Spread(memory, measure))
                : null;
    }

    private static boolean isNumber(SqlType type) {
        return type.isNumeric() || type.equals(SqlType.BOOLEAN) || type.equals(SqlType.NULL);
    }

    private static BoundAggregate nullIfEmpty(
            String name,
            SqlType argument,
            SqlType result,
            List<SqlType> state,
            Function<MemoryAccount, Accumulator> accumulators) {
        return new BoundAggregate(name, List.of(argument), result, state, Value.NULL, accumulators);
    }
}
