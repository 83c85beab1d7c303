package io.nyala.functions.scalar;

import static io.nyala.functions.call.ResultRule.ROUNDED;
import static io.nyala.functions.call.ResultRule.TRUNCATED;

import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Rounding;
import io.nyala.functions.call.Scalar;
import io.nyala.metadata.type.SqlType;

/** The functions that drop digits of a number. */
public final class RoundingFunctions {
    /** Rounding to more places than this before the point makes any DECIMAL zero. */
    private static final int MIN_PLACES = -SqlType.MAX_DECIMAL_PRECISION - 1;

    private RoundingFunctions() {}

    @Scalar(
            name = {"round", "dround"},
            neverFails = true,
            doc = "The nearest number with the given places, or none. A half goes away from zero.",
            example = "round(-2.345, 2) -> -2.35")
    public static double round(double x) {
        double whole = truncate(x);
        return Math.abs(x - whole) >= 0.5 ? whole + Math.signum(x) : whole;
    }

    @Scalar(name = {"round", "dround"})
    public static double round(double x, long places) {
        double unit = Math.pow(10, Math.abs((double) places));
        if (places < 0) {
            return Double.isFinite(unit) ? round(x / unit) * unit : x * 0;
        }
        return Double.isFinite(x * unit) ? round(x * unit) / unit : x;
    }

    @Scalar(
            name = {"round", "dround"},
            result = ROUNDED)
    public static void round(Decimal x, Decimal result) {
        result.set(x);
    }

    @Scalar(
            name = {"round", "dround"},
            result = ROUNDED)
    public static void round(Decimal x, long places, Nulls nulls, Decimal result) {
        // Impala gives NULL here, where every other overflow of a DECIMAL is an error.
        if (x.tryRescale(Math.clamp(places, MIN_PLACES, x.scale()), Rounding.HALF_UP)
                && x.hasAtMostDigits(
                        result.type().precision() + x.scale() - result.type().scale())) {
            result.set(x);
        } else {
            nulls.returnNull("round() gives NULL for a result that is too large for its DECIMAL type");
        }
    }

    @Scalar(
            name = {"truncate", "dtrunc"},
            neverFails = true,
            doc = "The number without its fraction, or a DECIMAL with only the given places.",
            example = "truncate(-2.349, 2) -> -2.34")
    public static double truncate(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    @Scalar(name = "trunc", neverFails = true)
    public static double trunc(double x) {
        return truncate(x);
    }

    @Scalar(
            name = {"truncate", "dtrunc", "trunc"},
            result = TRUNCATED)
    public static void truncate(Decimal x, Decimal result) {
        keep(x, 0, Rounding.DOWN, result);
    }

    @Scalar(
            name = {"truncate", "dtrunc", "trunc"},
            result = TRUNCATED)
    public static void truncate(Decimal x, long places, Decimal result) {
        keep(x, places, Rounding.DOWN, result);
    }

    @Scalar(
            name = {"floor", "dfloor"},
            neverFails = true,
            doc = "The largest whole number that is not above the argument.",
            example = "floor(-2.1) -> -3")
    public static double floor(double x) {
        return Math.floor(x);
    }

    @Scalar(
            name = {"floor", "dfloor"},
            result = ROUNDED)
    public static void floor(Decimal x, Decimal result) {
        keep(x, 0, Rounding.FLOOR, result);
    }

    @Scalar(
            name = {"ceil", "ceiling", "dceil"},
            neverFails = true,
            doc = "The smallest whole number that is not below the argument.",
            example = "ceil(9.1) -> 10")
    public static double ceil(double x) {
        return Math.ceil(x);
    }

    @Scalar(
            name = {"ceil", "ceiling", "dceil"},
            result = ROUNDED)
    public static void ceil(Decimal x, Decimal result) {
        keep(x, 0, Rounding.CEILING, result);
    }

    private static void keep(Decimal x, long places, Rounding rounding, Decimal result) {
        if (!x.tryRescale(Math.clamp(places, MIN_PLACES, x.scale()), rounding)) {
            throw result.overflow();
        }
        result.set(x);
    }
}
