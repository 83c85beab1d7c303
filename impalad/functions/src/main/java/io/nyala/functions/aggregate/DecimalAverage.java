package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.WideVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The average of decimals, rounded half away from zero. */
final class DecimalAverage extends Average {
    private final long factor;
    private final Layout layout;

    /** The result's scale is {@code addedDigits} more than the argument's. */
    DecimalAverage(MemoryAccount memory, int addedDigits, Layout layout) {
        super(memory, new DecimalSum(memory));
        this.layout = layout;
        factor = BigInteger.TEN.pow(addedDigits).longValueExact();
    }

    @Override
    FlatVector divide(FlatVector sums, long[] counts) {
        WideVector totals = (WideVector) sums;
        long[] highs = memory.grow(new long[0], sums.size());
        long[] lows = memory.grow(new long[0], sums.size());
        long safe = Long.MAX_VALUE / 2 / factor;
        for (int i = 0; i < sums.size(); i++) {
            long low = totals.lows()[i];
            if (counts[i] == 0) {
                continue;
            }
            if (totals.highs()[i] == low >> 63 && low > -safe && low < safe) {
                lows[i] = (low * factor + Long.signum(low) * (counts[i] / 2)) / counts[i];
                highs[i] = lows[i] >> 63;
            } else {
                Value.OfWide average = divideWide(new Value.OfWide(totals.highs()[i], low), counts[i]);
                highs[i] = average.high();
                lows[i] = average.low();
            }
        }
        return layout == Layout.LONG
                ? new LongVector(lows, sums.nulls(), sums.size())
                : new WideVector(highs, lows, sums.nulls(), sums.size());
    }

    private Value.OfWide divideWide(Value.OfWide sum, long count) {
        BigDecimal scaled = new BigDecimal(sum.toBigInteger()).multiply(BigDecimal.valueOf(factor));
        BigDecimal average = scaled.divide(BigDecimal.valueOf(count), 0, RoundingMode.HALF_UP);
        if (average.precision() > SqlType.MAX_DECIMAL_PRECISION) {
            throw DecimalSum.overflow("an average");
        }
        return Value.OfWide.of(average.toBigIntegerExact());
    }
}
