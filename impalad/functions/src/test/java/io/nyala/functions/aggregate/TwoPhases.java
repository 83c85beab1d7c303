package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Runs an aggregate over one group as a cluster does: in parts, whose states are merged. */
final class TwoPhases {
    private static final int PARTS = 3;
    private static final int BATCH_ROWS = 100;

    private TwoPhases() {}

    /** The values must have the type that the function takes. The constants are its further arguments. */
    static Value aggregate(String name, SqlType type, List<Value> values, Value... constants) {
        List<SqlType> types = new ArrayList<>(List.of(type));
        List<List<Value>> columns = new ArrayList<>(List.of(values));
        for (Value constant : constants) {
            types.add(constant instanceof Value.OfLong ? SqlType.INT : SqlType.DOUBLE);
            columns.add(Collections.nCopies(values.size(), constant));
        }
        return aggregate(Aggregates.bind(name, types), columns);
    }

    static Value aggregate(BoundAggregate function, List<List<Value>> columns) {
        Accumulator total = function.newAccumulator(MemoryAccount.UNCOUNTED);
        int rows = columns.getFirst().size();
        // Parts of unequal sizes, so that a merge must weigh them.
        for (int part = 0; part < PARTS; part++) {
            Accumulator partial = function.newAccumulator(MemoryAccount.UNCOUNTED);
            int end = rows * (part + 1) * (part + 1) / (PARTS * PARTS);
            for (int from = rows * part * part / (PARTS * PARTS); from < end; from += BATCH_ROWS) {
                int count = Math.min(BATCH_ROWS, end - from);
                partial.add(new Groups(new int[count], count, 1), batch(function, columns, from, count));
            }
            total.merge(new Groups(new int[1], 1, 1), partial.states(1));
        }
        return total.results(1).valueAt(0);
    }

    static FlatVector[] batch(BoundAggregate function, List<List<Value>> columns, int from, int count) {
        FlatVector[] batch = new FlatVector[columns.size()];
        for (int i = 0; i < batch.length; i++) {
            VectorBuilder column = VectorBuilder.of(function.argumentTypes().get(i));
            columns.get(i).subList(from, from + count).forEach(column::append);
            batch[i] = column.build();
        }
        return batch;
    }

    static List<Value> longs(LongStream numbers) {
        return numbers.<Value>mapToObj(Value.OfLong::new).toList();
    }

    static List<Value> doubles(DoubleStream numbers) {
        return numbers.<Value>mapToObj(Value.OfDouble::new).toList();
    }

    static double number(Value value) {
        return value instanceof Value.OfLong(long whole) ? (double) whole : ((Value.OfDouble) value).value();
    }
}
