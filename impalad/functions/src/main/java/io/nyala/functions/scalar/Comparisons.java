package io.nyala.functions.scalar;

import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;

/** The comparison operators, and NOT. As in IEEE 754, NaN is neither below, above nor equal to any number. */
public final class Comparisons {
    private static final String ALIKE = "T, T -> BOOLEAN";
    private static final String LONGS = "BOOLEAN|DATE|DECIMAL|" + Scalar.INTEGERS;
    private static final String BYTES = "BINARY|" + Scalar.TEXTS;

    private Comparisons() {}

    @Scalar(
            name = "not",
            types = "BOOLEAN -> BOOLEAN",
            neverFails = true,
            doc = "The operator NOT.",
            example = "not(true) -> false")
    public static long not(long truth) {
        return truth ^ 1;
    }

    @Scalar(
            name = "eq",
            types = ALIKE,
            where = LONGS,
            neverFails = true,
            doc = "The operator =.",
            example = "eq(1, 1.0) -> true")
    public static boolean eq(long a, long b) {
        return a == b;
    }

    @Scalar(name = "eq", types = ALIKE, where = Scalar.FLOATS, neverFails = true)
    public static boolean eq(double a, double b) {
        return a == b;
    }

    @Scalar(name = "eq", neverFails = true)
    public static boolean eq(Decimal a, Decimal b) {
        return a.compare(b) == 0;
    }

    @Scalar(name = "eq", neverFails = true)
    public static boolean eq(Timestamp a, Timestamp b) {
        return a.compare(b) == 0;
    }

    @Scalar(name = "eq", types = ALIKE, where = BYTES, neverFails = true)
    public static boolean eq(Text a, Text b) {
        return a.contentEquals(b);
    }

    @Scalar(
            name = "ne",
            types = ALIKE,
            where = LONGS,
            neverFails = true,
            doc = "The operator !=.",
            example = "ne('a', 'A') -> true")
    public static boolean ne(long a, long b) {
        return a != b;
    }

    @Scalar(name = "ne", types = ALIKE, where = Scalar.FLOATS, neverFails = true)
    public static boolean ne(double a, double b) {
        return a != b;
    }

    @Scalar(name = "ne", neverFails = true)
    public static boolean ne(Decimal a, Decimal b) {
        return a.compare(b) != 0;
    }

    @Scalar(name = "ne", neverFails = true)
    public static boolean ne(Timestamp a, Timestamp b) {
        return a.compare(b) != 0;
    }

    @Scalar(name = "ne", types = ALIKE, where = BYTES, neverFails = true)
    public static boolean ne(Text a, Text b) {
        return !a.contentEquals(b);
    }

    @Scalar(
            name = "lt",
            types = ALIKE,
            where = LONGS,
            neverFails = true,
            doc = "The operator <.",
            example = "lt('Z', 'a') -> true")
    public static boolean lt(long a, long b) {
        return a < b;
    }

    @Scalar(name = "lt", types = ALIKE, where = Scalar.FLOATS, neverFails = true)
    public static boolean lt(double a, double b) {
        return a < b;
    }

    @Scalar(name = "lt", neverFails = true)
    public static boolean lt(Decimal a, Decimal b) {
        return a.compare(b) < 0;
    }

    @Scalar(name = "lt", neverFails = true)
    public static boolean lt(Timestamp a, Timestamp b) {
        return a.compare(b) < 0;
    }

    @Scalar(name = "lt", types = ALIKE, where = BYTES, neverFails = true)
    public static boolean lt(Text a, Text b) {
        return a.compare(b) < 0;
    }

    @Scalar(
            name = "le",
            types = ALIKE,
            where = LONGS,
            neverFails = true,
            doc = "The operator <=.",
            example = "le(2, 2) -> true")
    public static boolean le(long a, long b) {
        return a <= b;
    }

    @Scalar(name = "le", types = ALIKE, where = Scalar.FLOATS, neverFails = true)
    public static boolean le(double a, double b) {
        return a <= b;
    }

    @Scalar(name = "le", neverFails = true)
    public static boolean le(Decimal a, Decimal b) {
        return a.compare(b) <= 0;
    }

    @Scalar(name = "le", neverFails = true)
    public static boolean le(Timestamp a, Timestamp b) {
        return a.compare(b) <= 0;
    }

    @Scalar(name = "le", types = ALIKE, where = BYTES, neverFails = true)
    public static boolean le(Text a, Text b) {
        return a.compare(b) <= 0;
    }

    @Scalar(
            name = "gt",
            types = ALIKE,
            where = LONGS,
            neverFails = true,
            doc = "The operator >.",
            example = "gt(0.5, 1) -> false")
    public static boolean gt(long a, long b) {
        return a > b;
    }

    @Scalar(name = "gt", types = ALIKE, where = Scalar.FLOATS, neverFails = true)
    public static boolean gt(double a, double b) {
        return a > b;
    }

    @Scalar(name = "gt", neverFails = true)
    public static boolean gt(Decimal a, Decimal b) {
        return a.compare(b) > 0;
    }

    @Scalar(name = "gt", neverFails = true)
    public static boolean gt(Timestamp a, Timestamp b) {
        return a.compare(b) > 0;
    }

    @Scalar(name = "gt", types = ALIKE, where = BYTES, neverFails = true)
    public static boolean gt(Text a, Text b) {
        return a.compare(b) > 0;
    }

    @Scalar(
            name = "ge",
            types = ALIKE,
            where = LONGS,
            neverFails = true,
            doc = "The operator >=.",
            example = "ge(date '2024-01-01', '2024-1-1') -> true")
    public static boolean ge(long a, long b) {
        return a >= b;
    }

    @Scalar(name = "ge", types = ALIKE, where = Scalar.FLOATS, neverFails = true)
    public static boolean ge(double a, double b) {
        return a >= b;
    }

    @Scalar(name = "ge", neverFails = true)
    public static boolean ge(Decimal a, Decimal b) {
        return a.compare(b) >= 0;
    }

    @Scalar(name = "ge", neverFails = true)
    public static boolean ge(Timestamp a, Timestamp b) {
        return a.compare(b) >= 0;
    }

    @Scalar(name = "ge", types = ALIKE, where = BYTES, neverFails = true)
    public static boolean ge(Text a, Text b) {
        return a.compare(b) >= 0;
    }

    @Scalar(
            name = "not_distinct",
            types = ALIKE,
            where = LONGS,
            doc = "The operator <=>: whether both are equal, or both NULL.",
            example = "not_distinct(null, null) -> true",
            acceptsNulls = true,
            neverFails = true)
    public static boolean notDistinct(long a, long b, Nulls nulls) {
        return same(a == b, nulls);
    }

    @Scalar(name = "not_distinct", types = ALIKE, where = Scalar.FLOATS, acceptsNulls = true, neverFails = true)
    public static boolean notDistinct(double a, double b, Nulls nulls) {
        return same(a == b || (Double.isNaN(a) && Double.isNaN(b)), nulls);
    }

    @Scalar(name = "not_distinct", acceptsNulls = true, neverFails = true)
    public static boolean notDistinct(Decimal a, Decimal b, Nulls nulls) {
        return same(eq(a, b), nulls);
    }

    @Scalar(name = "not_distinct", acceptsNulls = true, neverFails = true)
    public static boolean notDistinct(Timestamp a, Timestamp b, Nulls nulls) {
        return same(eq(a, b), nulls);
    }

    @Scalar(name = "not_distinct", types = ALIKE, where = BYTES, acceptsNulls = true, neverFails = true)
    public static boolean notDistinct(Text a, Text b, Nulls nulls) {
        return same(eq(a, b), nulls);
    }

    private static boolean same(boolean equalValues, Nulls nulls) {
        return nulls.isNull(0) ? nulls.isNull(1) : equalValues && !nulls.isNull(1);
    }
}
