package io.nyala.micro;

import io.nyala.columns.Batch;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The settings of a benchmark whose every call works on one batch. Its score is nanoseconds for each row. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(PerRow.ROWS)
@Fork(1)
@Warmup(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public abstract class PerRow {
    public static final int ROWS = Batch.DEFAULT_SIZE;

    /** Calls take turns on so many inputs, or the processor would learn their branches by heart. */
    protected static final int INPUTS = 64;

    protected final SplittableRandom random = new SplittableRandom(1);
    private int calls;

    protected final <T> List<T> inputs(Supplier<T> input) {
        return Stream.generate(input).limit(INPUTS).toList();
    }

    protected final <T> T next(List<T> inputs) {
        calls = (calls + 1) % inputs.size();
        return inputs.get(calls);
    }
}
