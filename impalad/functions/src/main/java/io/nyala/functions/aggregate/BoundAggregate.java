package io.nyala.functions.aggregate;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function for arguments of known types.
 *
 * @param argumentTypes what the arguments must be cast to
 * @param stateTypes the columns of a partial result
 * @param emptyResult the result over no rows
 */
public record BoundAggregate(
        String name,
        List<SqlType> argumentTypes,
        SqlType resultType,
        List<SqlType> stateTypes,
        Value emptyResult,
        Function<MemoryAccount, Accumulator> accumulators) {

    static BoundAggregate nullIfEmpty(
            String name,
            List<SqlType> arguments,
            SqlType result,
            List<SqlType> state,
            Function<MemoryAccount, Accumulator> accumulators) {
        return new BoundAggregate(name, arguments, result, state, Value.NULL, accumulators);
    }

    static BoundAggregate zeroIfEmpty(
            String name,
            List<SqlType> arguments,
            List<SqlType> state,
            Function<MemoryAccount, Accumulator> accumulators) {
        return new BoundAggregate(name, arguments, SqlType.BIGINT, state, new Value.OfLong(0), accumulators);
    }

    public Accumulator newAccumulator(MemoryAccount memory) {
        return accumulators.apply(memory);
    }

    /** Two bindings of one name to the same types are the same function. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoundAggregate that
                && name.equals(that.name)
                && argumentTypes.equals(that.argumentTypes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, argumentTypes);
    }

    @Override
    public String toString() {
        return name + argumentTypes;
    }
}
