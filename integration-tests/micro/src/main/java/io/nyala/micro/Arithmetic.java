package io.nyala.micro;

import io.nyala.columns.Batch;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.expression.Evaluator;
import io.nyala.functions.BoundFunction;
import io.nyala.functions.Functions;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Expression;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.infra.Blackhole;

/** {@code a * b + c}, by generated loops and by plain ways of calling the same functions. */
public abstract class Arithmetic extends PerRow {
    final BoundFunction multiply;
    final BoundFunction add;
    final List<Batch> batches;
    private final Evaluator evaluator;

    public static class OfDoubles extends Arithmetic {
        private final List<MethodHandle> functions;
        private final double[] results = new double[ROWS];

        public OfDoubles() {
            super(SqlType.DOUBLE);
            functions = List.of(handleOf(multiply), handleOf(add));
        }

        private static MethodHandle handleOf(BoundFunction function) {
            try {
                return MethodHandles.publicLookup().unreflect(function.method().method());
            } catch (IllegalAccessException e) {
                throw new LinkageError("a function is not public", e);
            }
        }

        /** One loop over vectors for all functions, which the JIT therefore cannot inline. */
        @Benchmark
        public double[] sharedLoop() throws Throwable {
            Batch batch = next(batches);
            double[] left = ((DoubleVector) batch.column(0)).values();
            for (int i = 0; i < functions.size(); i++) {
                MethodHandle function = functions.get(i);
                double[] right = ((DoubleVector) batch.column(i + 1)).values();
                for (int row = 0; row < ROWS; row++) {
                    results[row] = (double) function.invokeExact(left[row], right[row]);
                }
                left = results;
            }
            return results;
        }
    }

    /** The results need 128 bits. */
    public static class OfDecimals extends Arithmetic {
        public OfDecimals() {
            super(SqlType.decimal(12, 2));
        }
    }

    Arithmetic(SqlType type) {
        multiply = bind("multiply", type, type);
        add = bind("add", multiply.resultType(), type);
        Expression product =
                Trees.call(multiply.name(), multiply.resultType(), Trees.column(0, type), Trees.column(1, type));
        evaluator = Evaluator.of(
                Trees.call(add.name(), add.resultType(), product, Trees.column(2, type)),
                MemoryAccount.UNCOUNTED,
                Warnings.IGNORED);
        batches = inputs(() -> new Batch(new Vector[] {numbers(type), numbers(type), numbers(type)}, ROWS));
    }

    @Benchmark
    public Vector generated() {
        return evaluator.evaluate(next(batches));
    }

    /** On one row's values at a time, as constant folding does. */
    @Benchmark
    public void interpreted(Blackhole results) {
        Batch batch = next(batches);
        for (int row = 0; row < ROWS; row++) {
            Value product = multiply.invoke(
                    List.of(batch.column(0).valueAt(row), batch.column(1).valueAt(row)));
            results.consume(add.invoke(List.of(product, batch.column(2).valueAt(row))));
        }
    }

    private static BoundFunction bind(String function, SqlType left, SqlType right) {
        return Functions.bind(function, List.of(left, right), List.of(Optional.empty(), Optional.empty()));
    }

    private Vector numbers(SqlType type) {
        return type.isDecimal()
                ? new LongVector(random.longs(ROWS, 0, 10_000_000).toArray(), null, ROWS)
                : new DoubleVector(random.doubles(ROWS).toArray(), null, ROWS);
    }
}
