package io.nyala.micro;

import io.nyala.columns.Batch;
import io.nyala.columns.BytesVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.expression.Selector;
import io.nyala.functions.Operators;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

public class Filtering extends WithAndWithoutSimd {
    private static final int TEXT_LENGTH = 50;

    private final int[] selected = new int[ROWS];
    private final List<Batch> batches = inputs(() -> new Batch(new Vector[] {numbers(), numbers(), texts()}, ROWS));
    private final Selector bound = selector(
            Operators.LT, Trees.column(0, SqlType.BIGINT), Trees.literal(new Value.OfLong(500), SqlType.BIGINT));
    private final Selector comparison =
            selector(Operators.LT, Trees.column(0, SqlType.BIGINT), Trees.column(1, SqlType.BIGINT));
    private final Selector pattern =
            selector("like", Trees.column(2, SqlType.STRING), Trees.literal(Value.ofText("%special%"), SqlType.STRING));

    @Benchmark
    public int columnBelowConstant() {
        return bound.select(next(batches), selected);
    }

    @Benchmark
    public int columnBelowColumn() {
        return comparison.select(next(batches), selected);
    }

    @Benchmark
    public int like() {
        return pattern.select(next(batches), selected);
    }

    private static Selector selector(String function, Expression left, Expression right) {
        return Selector.of(
                List.of(Trees.call(function, SqlType.BOOLEAN, left, right)), MemoryAccount.UNCOUNTED, Warnings.IGNORED);
    }

    private Vector numbers() {
        return new LongVector(random.longs(ROWS, 0, 1000).toArray(), null, ROWS);
    }

    private Vector texts() {
        byte[] letters = new byte[ROWS * TEXT_LENGTH];
        for (int i = 0; i < letters.length; i++) {
            letters[i] = (byte) random.nextInt('a', 'z' + 1);
        }
        int[] starts = IntStream.range(0, ROWS).map(row -> row * TEXT_LENGTH).toArray();
        return new BytesVector(
                letters, starts, random.ints(ROWS, TEXT_LENGTH / 2, TEXT_LENGTH).toArray(), null, ROWS);
    }
}
