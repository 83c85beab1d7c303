package io.nyala.functions.aggregate;

import static io.nyala.functions.aggregate.AggregateFunction.isNumber;
import static io.nyala.functions.aggregate.AggregateFunction.unary;
import static io.nyala.functions.aggregate.BoundAggregate.nullIfEmpty;

import io.nyala.functions.Coercion;
import io.nyala.metadata.type.SqlType;
import java.util.List;

/** The aggregates of variance, correlation and linear regression. Those of pairs skip a pair that has a NULL. */
final class StatisticalAggregates {
    private static final String SINGLE = "number -> DOUBLE";
    private static final String PAIR = "number, number | TIMESTAMP, TIMESTAMP";
    private static final List<SqlType> DOUBLES = List.of(SqlType.DOUBLE, SqlType.DOUBLE);

    static final List<AggregateFunction> ALL = List.of(
            unary(
                    "variance variance_samp var_samp",
                    SINGLE,
                    "The variance of a sample.",
                    "round(variance(n), 3) FROM t -> 300",
                    spread(Spread.Measure.SAMPLE_VARIANCE)),
            unary(
                    "variance_pop var_pop",
                    SINGLE,
                    "The variance of a whole population.",
                    "round(variance_pop(n), 3) FROM t -> 225",
                    spread(Spread.Measure.POPULATION_VARIANCE)),
            unary(
                    "stddev stddev_samp",
                    SINGLE,
                    "The standard deviation of a sample.",
                    "stddev(id) FROM t WHERE id < 4 -> 1",
                    spread(Spread.Measure.SAMPLE_DEVIATION)),
            unary(
                    "stddev_pop",
                    SINGLE,
                    "The standard deviation of a whole population.",
                    "round(stddev_pop(n), 3) FROM t -> 15",
                    spread(Spread.Measure.POPULATION_DEVIATION)),
            ofPairs(
                    "covar_samp",
                    "The covariance of a sample.",
                    "round(covar_samp(n, id), 3) FROM t -> 20",
                    Covariance.Measure.SAMPLE),
            ofPairs(
                    "covar_pop",
                    "The covariance of a whole population.",
                    "round(covar_pop(n, id), 3) FROM t -> 15",
                    Covariance.Measure.POPULATION),
            ofPairs(
                    "corr",
                    "Pearson's coefficient of correlation, or NULL if either argument never varies.",
                    "round(corr(n, id), 3) FROM t -> 0.894",
                    Covariance.Measure.CORRELATION),
            ofPairs(
                    "regr_slope",
                    "The slope of the least-squares line that gives the first argument from the second.",
                    "round(regr_slope(n, id), 3) FROM t -> 12",
                    Covariance.Measure.SLOPE),
            ofPairs(
                    "regr_intercept",
                    "The value of the least-squares line where the second argument is 0.",
                    "round(regr_intercept(n, id), 3) FROM t -> -5",
                    Covariance.Measure.INTERCEPT),
            ofPairs(
                    "regr_r2",
                    "The share of the first argument's variance that the least-squares line explains.",
                    "round(regr_r2(n, id), 3) FROM t -> 0.8",
                    Covariance.Measure.DETERMINATION),
            AggregateFunction.of(
                    "regr_count",
                    PAIR + " -> BIGINT",
                    "The number of pairs without a NULL.",
                    "regr_count(n, id) FROM t -> 4",
                    (name, types) -> isPair(types) ? BasicAggregates.count(name, types) : null));

    private StatisticalAggregates() {}

    private static AggregateFunction.UnaryBinder spread(Spread.Measure measure) {
        List<SqlType> state = List.of(SqlType.BIGINT, SqlType.DOUBLE, SqlType.DOUBLE);
        return (name, type) -> isNumber(type)
                ? nullIfEmpty(
                        name, List.of(SqlType.DOUBLE), SqlType.DOUBLE, state, memory -> new Spread(memory, measure))
                : null;
    }

    private static AggregateFunction ofPairs(String names, String doc, String example, Covariance.Measure measure) {
        return AggregateFunction.of(names, PAIR + " -> DOUBLE", doc, example, (name, types) -> {
            if (!isPair(types)) {
                return null;
            }
            return nullIfEmpty(
                    name,
                    types.stream().allMatch(AggregateFunction::isNumber)
                            ? DOUBLES
                            : List.of(SqlType.TIMESTAMP, SqlType.TIMESTAMP),
                    SqlType.DOUBLE,
                    Covariance.STATE,
                    memory -> new CompleteRows(new Covariance(memory, measure)));
        });
    }

    private static boolean isPair(List<SqlType> types) {
        return types.size() == 2
                && (types.stream().allMatch(AggregateFunction::isNumber)
                        || types.stream()
                                .allMatch(
                                        type -> !type.isText() && Coercion.canCastImplicitly(type, SqlType.TIMESTAMP)));
    }
}
