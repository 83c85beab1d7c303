package io.nyala.functions.aggregate;

import static io.nyala.functions.aggregate.AggregateFunction.promoted;
import static io.nyala.functions.aggregate.AggregateFunction.unary;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Impala's own estimates of the number of distinct values. */
final class CardinalityAggregates {
    private static final Value ZERO = new Value.OfLong(0);
    private static final List<SqlType> STATE = List.of(SqlType.BINARY);

    static final List<AggregateFunction> ALL = List.of(
            AggregateFunction.of(
                            "ndv",
                            "T[, INT] -> BIGINT",
                            "A HyperLogLog estimate of the number of distinct values, with an error of about 3%. Two"
                                    + " steps up of the scale, which is 2 unless given from 1 to 10, halve the error.",
                            "ndv(n) FROM t -> 3",
                            CardinalityAggregates::hyperLogLog)
                    .with(new AggregateFunction.Parameter("scale", 1, 10))
                    .ignoringDuplicates(),
            unary(
                            "ndv_no_finalize",
                            "T -> STRING",
                            "The registers from which `ndv` makes its estimate.",
                            "length(ndv_no_finalize(n)) FROM t -> 1024",
                            CardinalityAggregates::registers)
                    .ignoringDuplicates(),
            AggregateFunction.of(
                            "sampled_ndv",
                            "T, DOUBLE -> BIGINT",
                            "An estimate of the number of distinct values in a table, from a sample that is the given"
                                    + " fraction of it.",
                            "sampled_ndv(n, 1) FROM t -> 3",
                            CardinalityAggregates::sampled)
                    .with(new AggregateFunction.Parameter("fraction", 0, 1))
                    .ignoringDuplicates(),
            unary(
                            "distinctpc",
                            "T -> BIGINT",
                            "Flajolet and Martin's estimate of the number of distinct values. `ndv` is better.",
                            "distinctpc(n) > 0 FROM t -> true",
                            probabilistic(false))
                    .ignoringDuplicates(),
            unary(
                            "distinctpcsa",
                            "T -> BIGINT",
                            "The same with stochastic averaging, which is faster.",
                            "distinctpcsa(n) FROM t WHERE id = 5 -> 0",
                            probabilistic(true))
                    .ignoringDuplicates());

    private CardinalityAggregates() {}

    private static @Nullable BoundAggregate hyperLogLog(String name, List<SqlType> types) {
        boolean fits =
                types.size() == 1 || (types.size() == 2 && types.getLast().isInteger());
        if (!fits || types.getFirst().isNested()) {
            return null;
        }
        SqlType type = promoted(types.getFirst());
        return BoundAggregate.zeroIfEmpty(
                name,
                types.size() == 1 ? List.of(type) : List.of(type, types.getLast()),
                STATE,
                memory -> new DistinctEstimate(type, true, memory));
    }

    private static BoundAggregate registers(String name, SqlType given) {
        SqlType type = promoted(given);
        byte[] unused = new byte[DistinctEstimate.DEFAULT_REGISTERS];
        return new BoundAggregate(
                name,
                List.of(type),
                SqlType.STRING,
                STATE,
                Value.ofBytes(unused, 0, unused.length),
                memory -> new DistinctEstimate(type, false, memory));
    }

    private static @Nullable BoundAggregate sampled(String name, List<SqlType> types) {
        if (types.size() != 2 || types.getFirst().isNested() || !types.getLast().isNumeric()) {
            return null;
        }
        SqlType type = promoted(types.getFirst());
        return Summaries.bind(
                name, List.of(type, SqlType.DOUBLE), SqlType.BIGINT, ZERO, memory -> new DistinctSample(type, memory));
    }

    private static AggregateFunction.UnaryBinder probabilistic(boolean averaging) {
        return (name, given) -> {
            SqlType type = promoted(given);
            return Summaries.bind(
                    name,
                    List.of(type),
                    SqlType.BIGINT,
                    ZERO,
                    memory -> new ProbabilisticCount(type, averaging, memory));
        };
    }
}
