package io.nyala.functions.scalar;

import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Doubles;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;

/**
 * The smaller and the larger of two values of one type. The analyzer pairs up any other number of arguments, but not
 * floating-point ones: as in Impala, a NaN is the result if it is the first of all, and is otherwise passed over.
 */
public final class Extremes {
    private static final String PAIR = "T, T -> T";
    private static final String LONGS = Scalar.INTEGERS + "|DATE";

    private Extremes() {}

    @Scalar(
            name = "least",
            types = PAIR,
            where = LONGS,
            neverFails = true,
            doc = "The smallest of any number of arguments; NULL if one is.",
            example = "least(3, -1) -> -1")
    public static long least(long a, long b) {
        return Math.min(a, b);
    }

    @Scalar(name = "least", types = PAIR, where = Scalar.FLOATS, neverFails = true)
    public static double least(double first, Doubles others) {
        double least = first;
        for (int i = 0; i < others.size(); i++) {
            least = others.get(i) < least ? others.get(i) : least;
        }
        return least;
    }

    @Scalar(name = "least")
    public static void least(Decimal a, Decimal b, Decimal result) {
        result.set(a.compare(b) <= 0 ? a : b);
    }

    @Scalar(name = "least", neverFails = true)
    public static void least(Timestamp a, Timestamp b, Timestamp result) {
        Timestamp chosen = a.compare(b) <= 0 ? a : b;
        result.load(chosen.seconds(), chosen.nanos());
    }

    @Scalar(name = "least")
    public static void least(Text a, Text b, TextBuilder result) {
        result.append(a.compare(b) <= 0 ? a : b);
    }

    @Scalar(
            name = "greatest",
            types = PAIR,
            where = LONGS,
            neverFails = true,
            doc = "The largest of any number of arguments; NULL if one is.",
            example = "greatest('pear', 'apple') -> pear")
    public static long greatest(long a, long b) {
        return Math.max(a, b);
    }

    @Scalar(name = "greatest", types = PAIR, where = Scalar.FLOATS, neverFails = true)
    public static double greatest(double first, Doubles others) {
        double greatest = first;
        for (int i = 0; i < others.size(); i++) {
            greatest = others.get(i) > greatest ? others.get(i) : greatest;
        }
        return greatest;
    }

    @Scalar(name = "greatest")
    public static void greatest(Decimal a, Decimal b, Decimal result) {
        result.set(a.compare(b) >= 0 ? a : b);
    }

    @Scalar(name = "greatest", neverFails = true)
    public static void greatest(Timestamp a, Timestamp b, Timestamp result) {
        Timestamp chosen = a.compare(b) >= 0 ? a : b;
        result.load(chosen.seconds(), chosen.nanos());
    }

    @Scalar(name = "greatest")
    public static void greatest(Text a, Text b, TextBuilder result) {
        result.append(a.compare(b) >= 0 ? a : b);
    }
}
