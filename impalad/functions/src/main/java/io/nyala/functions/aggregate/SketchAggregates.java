package io.nyala.functions.aggregate;

import static io.nyala.functions.aggregate.AggregateFunction.unary;

import io.nyala.columns.Value;
import io.nyala.functions.Coercion;
import io.nyala.functions.sketch.Cpc;
import io.nyala.functions.sketch.DistinctSketch;
import io.nyala.functions.sketch.Hll;
import io.nyala.functions.sketch.Kll;
import io.nyala.functions.sketch.Sketch;
import io.nyala.functions.sketch.Theta;
import io.nyala.functions.sketch.ThetaOverlap;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aggregates that make and combine the sketches of Apache DataSketches. */
final class SketchAggregates {
    private static final String COUNTABLE = "integer|FLOAT|DOUBLE|STRING";

    static final List<AggregateFunction> ALL = Stream.of(
                    distinctCounting("hll", "HyperLogLog", Hll::new, Value.NULL),
                    distinctCounting("cpc", "CPC", Cpc::new, Value.NULL),
                    distinctCounting("theta", "Theta", Theta::new, new Value.OfLong(0)),
                    List.of(
                            unary(
                                    "ds_theta_intersect",
                                    "STRING|BINARY -> STRING",
                                    "The intersection of Theta sketches.",
                                    "ds_theta_estimate(ds_theta_intersect(k)) FROM"
                                            + " (SELECT ds_theta_sketch(n) k FROM t WHERE id < 4 GROUP BY s) v -> 1",
                                    combining(ThetaOverlap::new)),
                            unary(
                                    "ds_kll_sketch",
                                    "FLOAT -> STRING",
                                    "A KLL sketch of the values' distribution. It leaves out NaN.",
                                    "ds_kll_n(ds_kll_sketch(n)) FROM t -> 4",
                                    SketchAggregates::quantiles),
                            unary(
                                    "ds_kll_union",
                                    "STRING|BINARY -> STRING",
                                    "The union of KLL sketches.",
                                    "ds_kll_n(ds_kll_union(k)) FROM"
                                            + " (SELECT ds_kll_sketch(n) k FROM t GROUP BY s) v -> 4",
                                    combining(Kll::new))))
            .flatMap(List::stream)
            .toList();

    private SketchAggregates() {}

    private static List<AggregateFunction> distinctCounting(
            String family, String title, Supplier<DistinctSketch> factory, Value emptyEstimate) {
        String prefix = "ds_" + family;
        return List.of(
                unary(
                                prefix + "_sketch",
                                COUNTABLE + " -> STRING",
                                "A " + title + " sketch of the distinct values. It leaves out empty strings.",
                                "%1$s_estimate(%1$s_sketch(n)) FROM t -> 3".formatted(prefix),
                                counting(factory, SqlType.STRING, Value.NULL, SketchAggregates::serialize))
                        .ignoringDuplicates(),
                unary(
                                prefix + "_sketch_and_estimate",
                                COUNTABLE + " -> BIGINT",
                                "The number of distinct values, as a " + title + " sketch estimates it.",
                                prefix + "_sketch_and_estimate(s) FROM t -> 3",
                                counting(
                                        factory,
                                        SqlType.BIGINT,
                                        emptyEstimate,
                                        sketch -> new Value.OfLong((long) sketch.estimate())))
                        .ignoringDuplicates(),
                unary(
                                prefix + "_union",
                                "STRING|BINARY -> STRING",
                                "The union of " + title + " sketches.",
                                "%1$s_estimate(%1$s_union(k)) FROM (SELECT %1$s_sketch(n) k FROM t GROUP BY s) v -> 3"
                                        .formatted(prefix),
                                combining(factory))
                        .ignoringDuplicates());
    }

    /** Other types have no hash that engines agree on. */
    private static AggregateFunction.UnaryBinder counting(
            Supplier<DistinctSketch> factory, SqlType result, Value empty, Function<DistinctSketch, Value> reader) {
        return (name, type) -> {
            if (!type.isInteger() && !type.isFloatingPoint() && !Coercion.canCastImplicitly(type, SqlType.STRING)) {
                return null;
            }
            return Summaries.bind(
                    name,
                    List.of(type.isNumeric() ? type : SqlType.STRING),
                    result,
                    empty,
                    memory -> new SketchSummary<>(factory.get(), DistinctSketch::add, reader, empty, memory));
        };
    }

    private static @Nullable BoundAggregate quantiles(String name, SqlType type) {
        return Coercion.canCastImplicitly(type, SqlType.FLOAT)
                ? serializing(name, SqlType.FLOAT, Kll::new, Kll::add)
                : null;
    }

    private static AggregateFunction.UnaryBinder combining(Supplier<? extends Sketch> factory) {
        return (name, type) -> type.equals(SqlType.BINARY) || Coercion.canCastImplicitly(type, SqlType.STRING)
                ? serializing(name, type.equals(SqlType.BINARY) ? type : SqlType.STRING, factory, Sketch::merge)
                : null;
    }

    private static <S extends Sketch> BoundAggregate serializing(
            String name, SqlType type, Supplier<S> factory, SketchSummary.Feed<S> feed) {
        return Summaries.bind(
                name,
                List.of(type),
                SqlType.STRING,
                Value.NULL,
                memory -> new SketchSummary<>(factory.get(), feed, SketchAggregates::serialize, Value.NULL, memory));
    }

    private static Value serialize(Sketch sketch) {
        byte[] bytes = sketch.toBytes();
        return Value.ofBytes(bytes, 0, bytes.length);
    }
}
