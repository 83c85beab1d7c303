package io.nyala.functions.aggregate;

import static io.nyala.functions.aggregate.AggregateFunction.promoted;
import static io.nyala.functions.aggregate.AggregateFunction.unary;

import io.nyala.columns.Value;
import io.nyala.functions.Coercion;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates that tell how values are distributed: samples, medians, histograms and percentiles. */
final class DistributionAggregates {
    private static final AggregateFunction.Parameter FRACTION = new AggregateFunction.Parameter("fraction", 0, 1);
    private static final AggregateFunction.Parameter BINS =
            new AggregateFunction.Parameter("number of bins", 2, Integer.MAX_VALUE);

    static final List<AggregateFunction> ALL = List.of(
            unary(
                    "sample",
                    "T -> STRING",
                    "A uniform sample of up to 20,000 values, with commas between. Strings are cut to 10 bytes.",
                    "sample(n) FROM t WHERE id IN (2, 3) -> 20, 20",
                    sampling(Reservoir.Report.SAMPLE)),
            unary(
                    "appx_median",
                    "T -> T",
                    "The middle value of what `sample` gives, or the greater of the two in the middle.",
                    "appx_median(id) FROM t -> 3",
                    sampling(Reservoir.Report.MEDIAN)),
            unary(
                    "histogram",
                    "T -> STRING",
                    "The upper bounds of up to 100 buckets that hold equal parts of what `sample` gives.",
                    "histogram(n) FROM t -> 10, 20, 20, 50",
                    sampling(Reservoir.Report.HISTOGRAM)),
            AggregateFunction.of(
                            "percentile",
                            "number, DOUBLE|ARRAY<DOUBLE> -> DOUBLE|ARRAY<DOUBLE>",
                            "The value at each fraction of the way through the sorted values, interpolated.",
                            "percentile(n, 0.25) FROM t -> 17.5",
                            (name, types) -> types.size() == 2 ? percentile(name, types, true) : null)
                    .with(FRACTION),
            AggregateFunction.of(
                            "percentile_approx",
                            "number, DOUBLE|ARRAY<DOUBLE>[, INT] -> DOUBLE|ARRAY<DOUBLE>",
                            "Hive's estimate of a percentile, from a histogram of 10,000 bins or the given number.",
                            "percentile_approx(n, 0.5) FROM t -> 15",
                            (name, types) ->
                                    types.size() == 2 || types.size() == 3 ? percentile(name, types, false) : null)
                    .with(FRACTION, BINS));

    private DistributionAggregates() {}

    private static AggregateFunction.UnaryBinder sampling(Reservoir.Report report) {
        return (name, given) -> {
            SqlType type = promoted(given);
            boolean median = report == Reservoir.Report.MEDIAN;
            return type.equals(SqlType.BINARY)
                    ? null
                    : Summaries.bind(
                            name,
                            List.of(type),
                            median ? type : SqlType.STRING,
                            median ? Value.NULL : Value.ofText(""),
                            memory -> new Reservoir(type, report, memory));
        };
    }

    private static @Nullable BoundAggregate percentile(String name, List<SqlType> types, boolean exact) {
        boolean several = types.get(1).kind() == TypeKind.ARRAY;
        SqlType fraction = several ? types.get(1).elementType() : types.get(1);
        if (!AggregateFunction.isNumber(types.getFirst())
                || !fraction.isNumeric()
                || (types.size() == 3 && !Coercion.canCastImplicitly(types.getLast(), SqlType.INT))) {
            return null;
        }
        SqlType result = several ? SqlType.array(SqlType.DOUBLE) : SqlType.DOUBLE;
        return Summaries.bind(
                name,
                List.of(SqlType.DOUBLE, result, SqlType.INT).subList(0, types.size()),
                result,
                Value.NULL,
                memory -> new Percentiles(exact, several, memory));
    }
}
