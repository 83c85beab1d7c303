package io.nyala.functions.scalar;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;

/** The bounds of the numeric types, and their special values. */
public final class NumberLimits {
    private NumberLimits() {}

    @Scalar(name = "min_tinyint", doc = "The smallest TINYINT.", example = "min_tinyint() -> -128")
    public static byte minTinyint() {
        return Byte.MIN_VALUE;
    }

    @Scalar(name = "max_tinyint", doc = "The largest TINYINT.", example = "max_tinyint() -> 127")
    public static byte maxTinyint() {
        return Byte.MAX_VALUE;
    }

    @Scalar(name = "min_smallint", doc = "The smallest SMALLINT.", example = "min_smallint() -> -32768")
    public static short minSmallint() {
        return Short.MIN_VALUE;
    }

    @Scalar(name = "max_smallint", doc = "The largest SMALLINT.", example = "max_smallint() -> 32767")
    public static short maxSmallint() {
        return Short.MAX_VALUE;
    }

    @Scalar(name = "min_int", doc = "The smallest INT.", example = "min_int() -> -2147483648")
    public static int minInt() {
        return Integer.MIN_VALUE;
    }

    @Scalar(name = "max_int", doc = "The largest INT.", example = "max_int() -> 2147483647")
    public static int maxInt() {
        return Integer.MAX_VALUE;
    }

    @Scalar(name = "min_bigint", doc = "The smallest BIGINT.", example = "min_bigint() -> -9223372036854775808")
    public static long minBigint() {
        return Long.MIN_VALUE;
    }

    @Scalar(name = "max_bigint", doc = "The largest BIGINT.", example = "max_bigint() -> 9223372036854775807")
    public static long maxBigint() {
        return Long.MAX_VALUE;
    }

    @Scalar(
            name = "is_nan",
            acceptsNulls = true,
            doc = "Whether the argument is NaN; false for NULL.",
            example = "is_nan(sqrt(-1)) -> true")
    public static boolean isNan(double x, Nulls nulls) {
        return !nulls.isNull(0) && Double.isNaN(x);
    }

    @Scalar(
            name = "is_inf",
            acceptsNulls = true,
            doc = "Whether the argument is infinite; false for NULL.",
            example = "is_inf(ln(0)) -> true")
    public static boolean isInfinite(double x, Nulls nulls) {
        return !nulls.isNull(0) && Double.isInfinite(x);
    }

    @Scalar(
            name = "precision",
            types = "DECIMAL -> INT",
            acceptsNulls = true,
            doc = "The digits of the argument's type.",
            example = "precision(123.45) -> 5")
    public static int precision(CallSite site) {
        return site.argumentType(0).precision();
    }

    @Scalar(
            name = "scale",
            types = "DECIMAL -> INT",
            acceptsNulls = true,
            doc = "The digits after the point of the argument's type.",
            example = "scale(123.45) -> 2")
    public static int scale(CallSite site) {
        return site.argumentType(0).scale();
    }
}
