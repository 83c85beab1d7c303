package io.nyala.functions.scalar;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Rounding;
import io.nyala.functions.call.Scalar;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The functions that divide, besides the operators. */
public final class Divisions {
    private Divisions() {}

    @Scalar(
            name = "pmod",
            doc = "The remainder with the sign of the divisor, or NULL if that is 0.",
            example = "pmod(-7, 3) -> 2")
    public static long pmod(long a, long b, Nulls nulls) {
        return b == 0 ? nulls.returnNull() : Math.floorMod(a, b);
    }

    @Scalar(name = "pmod")
    public static double pmod(double a, double b, Nulls nulls) {
        return b == 0 ? nulls.returnNull() : (a % b + b) % b;
    }

    @Scalar(
            name = "fmod",
            types = "T, T -> T",
            where = Scalar.FLOATS,
            doc = "The remainder of floating-point numbers, with the sign of the first; NULL for a zero divisor.",
            example = "fmod(-7.5, 2) -> -1.5")
    public static double fmod(double a, double b, Nulls nulls) {
        return Arithmetic.mod(a, b, nulls);
    }

    @Scalar(
            name = "quotient",
            doc = "DIV of the arguments without their fractions.",
            example = "quotient(30.5, 2.5) -> 15")
    public static long quotient(long a, long b, Nulls nulls) {
        return b == 0 ? nulls.returnNull() : a / b;
    }

    @Scalar(name = "quotient")
    public static long quotient(double a, double b, CallSite site, Nulls nulls) {
        return quotient(NumberCasts.toInteger(a, site), NumberCasts.toInteger(b, site), nulls);
    }

    @Scalar(
            name = "width_bucket",
            doc = "Which of some equal parts of a range holds a number, from 1; 0 below the range, and one more than"
                    + " the last from its end on. The arguments are the number, the bounds and the count of parts.",
            example = "width_bucket(7.5, 0, 10, 4) -> 4")
    public static long widthBucket(Decimal value, Decimal min, Decimal max, int buckets) {
        if (buckets <= 0 || min.compare(max) >= 0) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE,
                    "width_bucket() needs a lower bound below the upper, and at least one bucket");
        }
        if (value.compare(min) < 0) {
            return 0;
        }
        if (value.compare(max) >= 0) {
            return buckets + 1L;
        }
        if (value.tryAlign(min) && value.tryAlign(max) && min.tryAlign(max) && min.fitsLong() && max.fitsLong()) {
            long width = max.low() - min.low();
            if (width > 0) {
                value.load(value.low() - min.low());
                value.tryMultiply(buckets, 0);
                value.divide(width, Rounding.DOWN);
                return value.low() + 1;
            }
        }
        BigDecimal start = min.toBigDecimal();
        BigDecimal scaled = value.toBigDecimal().subtract(start).multiply(BigDecimal.valueOf(buckets));
        return scaled.divide(max.toBigDecimal().subtract(start), 0, RoundingMode.DOWN)
                        .longValueExact()
                + 1;
    }
}
