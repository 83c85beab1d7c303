package io.nyala.exec.expression;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Batch;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Compiled expressions give what the interpreter gives row by row, and fail only when it fails for some row. */
class CompiledAgainstInterpretedTest {
    private static final int BATCHES = 4;
    private static final String FAILS = "fails";

    @Property(seed = "1", tries = 600, shrinking = ShrinkingMode.OFF)
    void projections(@ForAll Random seeds) {
        RandomInputs inputs = new RandomInputs(seeds.nextLong());
        List<Expression> expressions = List.of(inputs.any(3), inputs.any(1), inputs.of(SqlType.BOOLEAN, 2));
        Projector projector = Projector.of(expressions, MemoryAccount.UNCOUNTED, Warnings.IGNORED);
        for (int i = 0; i < BATCHES; i++) {
            Batch batch = inputs.batch();
            assertThat(outcome(() -> valuesOf(projector.project(batch))))
                    .isEqualTo(outcome(() ->
                            expressions.stream().map(e -> interpret(e, batch)).toList()));
        }
    }

    @Property(seed = "2", tries = 600, shrinking = ShrinkingMode.OFF)
    void selections(@ForAll Random seeds) {
        RandomInputs inputs = new RandomInputs(seeds.nextLong());
        List<Expression> conjuncts =
                List.of(inputs.of(SqlType.BOOLEAN, 1 + seeds.nextInt(3)), inputs.of(SqlType.BOOLEAN, 2));
        Selector selector = Selector.of(conjuncts, MemoryAccount.UNCOUNTED, Warnings.IGNORED);
        for (int i = 0; i < BATCHES; i++) {
            Batch batch = inputs.batch();
            int[] rows = new int[batch.size()];
            Object expected = outcome(() -> IntStream.range(0, batch.size())
                    .filter(row -> conjuncts.stream()
                            .allMatch(conjunct -> new RowInterpreter(batch, row)
                                    .evaluate(conjunct)
                                    .equals(Value.TRUE)))
                    .boxed()
                    .toList());
            // A selection may succeed where the interpreter fails: it drops a row as soon as an AND is NULL.
            if (!expected.equals(FAILS)) {
                assertThat(Arrays.stream(rows, 0, selector.select(batch, rows))
                                .boxed()
                                .toList())
                        .isEqualTo(expected);
            }
        }
    }

    private static Object outcome(Supplier<Object> computation) {
        try {
            return computation.get();
        } catch (NyalaException e) {
            assertThat(e.code().kind()).as(e.getMessage()).isEqualTo(ErrorCode.Kind.USER);
            return FAILS;
        }
    }

    private static List<Value> interpret(Expression expression, Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> new RowInterpreter(batch, row).evaluate(expression))
                .toList();
    }

    /** Goes through a builder, which reads the slots of NULLs too. */
    private static List<List<Value>> valuesOf(Batch batch) {
        List<List<Value>> columns = new ArrayList<>();
        for (Vector column : batch.columns()) {
            VectorBuilder copy = VectorBuilder.of(column.layout());
            copy.append(column);
            columns.add(IntStream.range(0, copy.size())
                    .mapToObj(copy.build()::valueAt)
                    .toList());
        }
        return columns;
    }
}
