package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.WideVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.Timestamp;
import java.math.BigInteger;

/** The average of timestamps, exact to the nanosecond. */
final class TimestampAverage extends Average {
    private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(Timestamp.NANOS_PER_SECOND);

    private long[] highs = new long[0];
    private long[] lows = new long[0];

    TimestampAverage(MemoryAccount memory) {
        super(memory, new DecimalSum(memory));
    }

    /** Nanoseconds since the first timestamp, so that no term is negative. */
    @Override
    FlatVector[] terms(int rows, FlatVector[] arguments) {
        WideVector times = (WideVector) arguments[0];
        highs = memory.grow(highs, rows);
        lows = memory.grow(lows, rows);
        for (int i = 0; i < rows; i++) {
            long seconds = times.highs()[i] - Timestamp.MIN_SECONDS;
            long product = seconds * Timestamp.NANOS_PER_SECOND;
            lows[i] = product + times.lows()[i];
            highs[i] = Math.multiplyHigh(seconds, Timestamp.NANOS_PER_SECOND)
                    + (Long.compareUnsigned(lows[i], product) < 0 ? 1 : 0);
        }
        return new FlatVector[] {new WideVector(highs, lows, times.nulls(), rows)};
    }

    @Override
    FlatVector divide(FlatVector sums, long[] counts) {
        long[] seconds = memory.grow(new long[0], sums.size());
        long[] nanos = memory.grow(new long[0], sums.size());
        for (int i = 0; i < sums.size(); i++) {
            if (sums.valueAt(i) instanceof Value.OfWide sum) {
                BigInteger[] parts = sum.toBigInteger()
                        .add(BigInteger.valueOf(counts[i] / 2))
                        .divide(BigInteger.valueOf(counts[i]))
                        .divideAndRemainder(NANOS_PER_SECOND);
                seconds[i] = parts[0].longValueExact() + Timestamp.MIN_SECONDS;
                nanos[i] = parts[1].longValueExact();
            }
        }
        return new WideVector(seconds, nanos, sums.nulls(), sums.size());
    }
}
