package io.nyala.functions.scalar;

import static io.nyala.functions.call.ResultRule.PRODUCT;
import static io.nyala.functions.call.ResultRule.QUOTIENT;
import static io.nyala.functions.call.ResultRule.REMAINDER;
import static io.nyala.functions.call.ResultRule.SUM;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Rounding;
import io.nyala.functions.call.Scalar;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.math.RoundingMode;

/**
 * The operators on DECIMAL. Where the result has up to 18 digits, its type rules out overflow and rounding, and plain
 * {@code long} arithmetic does. Results are otherwise exact before they are rounded, once.
 */
public final class DecimalArithmetic {
    private static final String BINARY = "DECIMAL, DECIMAL -> DECIMAL";

    private DecimalArithmetic() {}

    /** The factors that bring the first and the last argument to the result's scale. */
    public record Factors(long left, long right) {
        public Factors(CallSite site) {
            this(
                    factor(site, site.argumentTypes().getFirst()),
                    factor(site, site.argumentTypes().getLast()));
        }

        private static long factor(CallSite site, SqlType argument) {
            return Decimal.powerOfTen(site.resultType().scale() - argument.scale());
        }
    }

    @Scalar(name = "add", types = BINARY, result = SUM, neverFails = true)
    public static long add(long a, long b, Factors factors) {
        return a * factors.left + b * factors.right;
    }

    @Scalar(name = "add", result = SUM)
    public static void add(Decimal a, Decimal b, Decimal result) {
        if (a.tryAlign(b) && a.tryAdd(b)) {
            result.set(a);
        } else {
            result.set(a.toBigDecimal().add(b.toBigDecimal()));
        }
    }

    @Scalar(name = "subtract", types = BINARY, result = SUM, neverFails = true)
    public static long subtract(long a, long b, Factors factors) {
        return a * factors.left - b * factors.right;
    }

    @Scalar(name = "subtract", result = SUM)
    public static void subtract(Decimal a, Decimal b, Decimal result) {
        b.negate();
        add(a, b, result);
    }

    @Scalar(name = "multiply", types = BINARY, result = PRODUCT, neverFails = true)
    public static long multiply(long a, long b) {
        return a * b;
    }

    @Scalar(name = "multiply", result = PRODUCT)
    public static void multiply(Decimal a, Decimal b, Decimal result) {
        if (b.fitsLong() && a.tryMultiply(b.low(), b.scale())) {
            result.set(a);
        } else if (a.fitsLong() && b.tryMultiply(a.low(), a.scale())) {
            result.set(b);
        } else {
            result.set(a.toBigDecimal().multiply(b.toBigDecimal()));
        }
    }

    @Scalar(name = "divide", result = QUOTIENT)
    public static void divide(Decimal a, Decimal b, Decimal result) {
        checkDivisor(b);
        if (b.isNegative()) {
            a.negate();
            b.negate();
        }
        int scale = result.type().scale();
        int dividendScale = scale + b.scale();
        if (b.fitsLong() && dividendScale >= a.scale() && a.tryRescale(dividendScale, Rounding.DOWN)) {
            a.divide(b.low(), Rounding.HALF_UP);
            a.setPoint(scale);
            result.set(a);
        } else {
            result.set(a.toBigDecimal().divide(b.toBigDecimal(), scale, RoundingMode.HALF_UP));
        }
    }

    @Scalar(name = "mod", result = REMAINDER)
    public static void mod(Decimal a, Decimal b, Decimal result) {
        checkDivisor(b);
        if (a.tryAlign(b) && a.fitsLong() && b.fitsLong()) {
            result.set(a.low() % b.low(), a.scale());
        } else {
            result.set(a.toBigDecimal().remainder(b.toBigDecimal()));
        }
    }

    @Scalar(name = "negate")
    public static void negate(Decimal a, Decimal result) {
        a.negate();
        result.set(a);
    }

    private static void checkDivisor(Decimal divisor) {
        if (divisor.isZero()) {
            throw new NyalaException(ErrorCode.DIVISION_BY_ZERO, "cannot divide a DECIMAL by zero");
        }
    }
}
