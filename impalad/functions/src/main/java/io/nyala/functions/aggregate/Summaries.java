package io.nyala.functions.aggregate;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An accumulator with a {@link Summary} for each group that has had a value. Its state is one BINARY column. */
final class Summaries extends NullSkippingAccumulator {
    private static final int BYTES_OF_EMPTY_SUMMARY = 96;

    private final Function<MemoryAccount, Summary> factory;
    private final Value emptyResult;
    private final VectorBuilder states;
    private final VectorBuilder results;
    private @Nullable Summary[] summaries = new Summary[0];

    private Summaries(
            SqlType resultType, Value emptyResult, Function<MemoryAccount, Summary> factory, MemoryAccount memory) {
        super(memory);
        this.factory = factory;
        this.emptyResult = emptyResult;
        this.states = VectorBuilder.of(SqlType.BINARY, memory);
        this.results = VectorBuilder.of(resultType, memory);
    }

    static BoundAggregate bind(
            String name,
            List<SqlType> arguments,
            SqlType result,
            Value emptyResult,
            Function<MemoryAccount, Summary> factory) {
        return new BoundAggregate(
                name,
                arguments,
                result,
                List.of(SqlType.BINARY),
                emptyResult,
                memory -> new Summaries(result, emptyResult, factory, memory));
    }

    @Override
    void grow(int groupCount) {
        if (groupCount > summaries.length) {
            int length = memory.grownLength(summaries.length, groupCount);
            memory.reserve((long) (length - summaries.length) * Long.BYTES);
            summaries = Arrays.copyOf(summaries, length);
        }
    }

    private Summary summaryOf(int group) {
        Summary summary = summaries[group];
        if (summary == null) {
            memory.reserve(BYTES_OF_EMPTY_SUMMARY);
            summary = factory.apply(memory);
            summaries[group] = summary;
        }
        return summary;
    }

    @Override
    void addValues(Groups groups, FlatVector[] arguments) {
        for (int row = 0; row < groups.rows(); row++) {
            summaryOf(groups.ids()[row]).add(arguments, row);
        }
    }

    @Override
    void mergeValues(Groups groups, FlatVector[] inputs) {
        BytesVector bytes = (BytesVector) inputs[0];
        for (int row = 0; row < groups.rows(); row++) {
            summaryOf(groups.ids()[row])
                    .merge(ByteBuffer.wrap(bytes.data(), bytes.starts()[row], bytes.lengths()[row]));
        }
    }

    @Override
    public FlatVector[] states(int groupCount) {
        return new FlatVector[] {collect(groupCount, states, Value.NULL, Summaries::stateOf)};
    }

    private static Value stateOf(Summary summary) {
        ByteBuffer state = summary.state();
        return Value.ofBytes(state.array(), state.arrayOffset(), state.position());
    }

    @Override
    public FlatVector results(int groupCount) {
        return collect(groupCount, results, emptyResult, Summary::result);
    }

    private FlatVector collect(int groupCount, VectorBuilder column, Value ifEmpty, Function<Summary, Value> reader) {
        grow(groupCount);
        column.clear();
        for (int group = 0; group < groupCount; group++) {
            Summary summary = summaries[group];
            column.append(summary == null ? ifEmpty : reader.apply(summary));
        }
        return column.build();
    }
}
