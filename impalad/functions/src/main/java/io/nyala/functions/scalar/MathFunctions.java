package io.nyala.functions.scalar;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.ResultRule;
import io.nyala.functions.call.Scalar;

/** Functions of numbers. */
public final class MathFunctions {
    private MathFunctions() {}

    @Scalar(
            name = "abs",
            types = "T -> T",
            where = Scalar.INTEGERS,
            result = ResultRule.WIDER,
            doc = "The number without its sign; NULL for the smallest BIGINT.",
            example = "abs(-128) -> 128")
    public static long abs(long x, Nulls nulls) {
        return x == Long.MIN_VALUE ? nulls.returnNull("abs() gives NULL for the smallest BIGINT") : Math.abs(x);
    }

    @Scalar(name = "abs", types = "T -> T", where = Scalar.FLOATS, neverFails = true)
    public static double abs(double x) {
        return Math.abs(x);
    }

    @Scalar(name = "abs")
    public static void abs(Decimal x, Decimal result) {
        if (x.isNegative()) {
            x.negate();
        }
        result.set(x);
    }

    @Scalar(name = "udf_abs", neverFails = true, doc = "What abs gives, as a DOUBLE.", example = "udf_abs(-7) -> 7")
    public static double absAsDouble(double x) {
        return Math.abs(x);
    }

    @Scalar(
            name = "positive",
            types = "T -> T",
            where = Scalar.INTEGERS,
            neverFails = true,
            doc = "The number as it is.",
            example = "positive(-7) -> -7")
    public static long positive(long x) {
        return x;
    }

    @Scalar(name = "positive", types = "T -> T", where = Scalar.FLOATS, neverFails = true)
    public static double positive(double x) {
        return x;
    }

    @Scalar(name = "positive")
    public static void positive(Decimal x, Decimal result) {
        result.set(x);
    }

    @Scalar(
            name = "negative",
            types = "T -> T",
            where = Scalar.INTEGERS,
            neverFails = true,
            doc = "The number with the other sign, in the same type; so the smallest integer stays as it is.",
            example = "negative(7) -> -7")
    public static long negative(long x, CallSite site) {
        return NumberCasts.wrap(-x, site.resultType());
    }

    @Scalar(name = "negative", types = "T -> T", where = Scalar.FLOATS, neverFails = true)
    public static double negative(double x) {
        return -x;
    }

    @Scalar(name = "negative")
    public static void negative(Decimal x, Decimal result) {
        DecimalArithmetic.negate(x, result);
    }

    @Scalar(
            name = "sign",
            neverFails = true,
            doc = "-1, 0 or 1, by the sign of the argument.",
            example = "sign(-7) -> -1")
    public static double sign(double x) {
        return x > 0 ? 1 : x < 0 ? -1 : 0;
    }

    @Scalar(
            name = {"sqrt", "dsqrt"},
            neverFails = true,
            doc = "The square root.",
            example = "sqrt(2.25) -> 1.5")
    public static double sqrt(double x) {
        return Math.sqrt(x);
    }

    @Scalar(
            name = {"power", "pow", "dpow", "fpow"},
            doc = "The first argument to the power of the second.",
            example = "power(2, 10) -> 1024")
    public static double power(double base, double exponent) {
        // C gives 1 in these cases, and Java NaN.
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    @Scalar(
            name = {"exp", "dexp"},
            doc = "Euler's number to the given power.",
            example = "exp(0) -> 1")
    public static double exp(double x) {
        return Math.exp(x);
    }

    @Scalar(
            name = {"ln", "dlog1"},
            doc = "The natural logarithm.",
            example = "ln(1) -> 0")
    public static double ln(double x) {
        return Math.log(x);
    }

    @Scalar(
            name = {"log10", "dlog10"},
            doc = "The logarithm to base 10.",
            example = "log10(1000) -> 3")
    public static double log10(double x) {
        return Math.log10(x);
    }

    @Scalar(name = "log2", doc = "The logarithm to base 2.", example = "log2(1024) -> 10")
    public static double log2(double x) {
        return log(2, x);
    }

    @Scalar(name = "log", doc = "The logarithm of the second argument to the first.", example = "log(4, 2) -> 0.5")
    public static double log(double base, double x) {
        return Math.log(x) / Math.log(base);
    }

    @Scalar(name = "e", doc = "Euler's number.", example = "ln(e()) -> 1")
    public static double e() {
        return Math.E;
    }
}
