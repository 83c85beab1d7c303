package io.nyala.functions.scalar;

import static io.nyala.functions.call.ResultRule.WIDER;
import static io.nyala.functions.call.Scalar.FLOATS;
import static io.nyala.functions.call.Scalar.INTEGERS;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/** The operators on integers and floating-point numbers. Integers widen by one step, and BIGINT wraps around. */
public final class Arithmetic {
    private static final int MAX_FACTORIAL_ARGUMENT = 20;

    private Arithmetic() {}

    @Scalar(
            name = "add",
            types = "T, T -> T",
            where = INTEGERS,
            result = WIDER,
            neverFails = true,
            doc = "The operator +.",
            example = "add(127, 1) -> 128")
    public static long add(long a, long b) {
        return a + b;
    }

    @Scalar(name = "add", neverFails = true)
    public static double add(double a, double b) {
        return a + b;
    }

    @Scalar(
            name = "subtract",
            types = "T, T -> T",
            where = INTEGERS,
            result = WIDER,
            neverFails = true,
            doc = "The operator -.",
            example = "subtract(1, 3) -> -2")
    public static long subtract(long a, long b) {
        return a - b;
    }

    @Scalar(name = "subtract", neverFails = true)
    public static double subtract(double a, double b) {
        return a - b;
    }

    @Scalar(
            name = "multiply",
            types = "T, T -> T",
            where = INTEGERS,
            result = WIDER,
            neverFails = true,
            doc = "The operator *.",
            example = "multiply(100, 100) -> 10000")
    public static long multiply(long a, long b) {
        return a * b;
    }

    @Scalar(name = "multiply", neverFails = true)
    public static double multiply(double a, double b) {
        return a * b;
    }

    @Scalar(
            name = "divide",
            neverFails = true,
            doc = "The operator /. Without a DECIMAL operand it gives a DOUBLE.",
            example = "divide(1, 0) -> inf")
    public static double divide(double a, double b) {
        return a / b;
    }

    @Scalar(
            name = "int_divide",
            types = "T, T -> T",
            where = INTEGERS,
            doc = "The operator DIV: the quotient without its fraction, or NULL for a zero divisor.",
            example = "int_divide(-7, 2) -> -3")
    public static long intDivide(long a, long b, CallSite site, Nulls nulls) {
        if (b == -1) {
            return NumberCasts.wrap(-a, site.resultType());
        }
        return b == 0 ? nulls.returnNull() : a / b;
    }

    @Scalar(
            name = "mod",
            types = "T, T -> T",
            where = INTEGERS,
            doc = "The operator %. A zero divisor gives NULL, or for DECIMAL an error.",
            example = "mod(-7, 2) -> -1")
    public static long mod(long a, long b, Nulls nulls) {
        return b == 0 ? nulls.returnNull() : a % b;
    }

    @Scalar(name = "mod", types = "T, T -> T", where = FLOATS)
    public static double mod(double a, double b, Nulls nulls) {
        return b == 0 ? nulls.returnNull() : a % b;
    }

    @Scalar(
            name = "negate",
            types = "T -> T",
            where = INTEGERS,
            result = WIDER,
            neverFails = true,
            doc = "The unary operator -.",
            example = "negate(-128) -> 128")
    public static long negate(long a) {
        return -a;
    }

    @Scalar(name = "negate", neverFails = true)
    public static double negate(double a) {
        return -a;
    }

    @Scalar(name = "factorial", doc = "The operator !: the product of 1 to n.", example = "factorial(5) -> 120")
    public static long factorial(long n) {
        if (n > MAX_FACTORIAL_ARGUMENT) {
            throw new NyalaException(ErrorCode.NUMERIC_OVERFLOW, n + "! is too large for BIGINT");
        }
        long product = 1;
        for (long factor = 2; factor <= n; factor++) {
            product *= factor;
        }
        return product;
    }

    @Scalar(
            name = "bitand",
            types = "T, T -> T",
            where = INTEGERS,
            neverFails = true,
            doc = "The operator &.",
            example = "bitand(6, 3) -> 2")
    public static long bitAnd(long a, long b) {
        return a & b;
    }

    @Scalar(
            name = "bitor",
            types = "T, T -> T",
            where = INTEGERS,
            neverFails = true,
            doc = "The operator |.",
            example = "bitor(6, 3) -> 7")
    public static long bitOr(long a, long b) {
        return a | b;
    }

    @Scalar(
            name = "bitxor",
            types = "T, T -> T",
            where = INTEGERS,
            neverFails = true,
            doc = "The operator ^.",
            example = "bitxor(6, 3) -> 5")
    public static long bitXor(long a, long b) {
        return a ^ b;
    }

    @Scalar(
            name = "bitnot",
            types = "T -> T",
            where = INTEGERS,
            neverFails = true,
            doc = "The operator ~.",
            example = "bitnot(1) -> -2")
    public static long bitNot(long a) {
        return ~a;
    }
}
