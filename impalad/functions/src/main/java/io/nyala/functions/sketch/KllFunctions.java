package io.nyala.functions.sketch;

import static org.apache.datasketches.quantilescommon.QuantileSearchCriteria.EXCLUSIVE;

import io.nyala.functions.call.Doubles;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.scalar.NumberText;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.datasketches.kll.KllFloatsSketch;

/** The scalar functions on KLL sketches. As in Impala, the rank of a value is the share of those below it. */
public final class KllFunctions {
    private KllFunctions() {}

    @Scalar(
            name = "ds_kll_n",
            types = "STRING|BINARY -> BIGINT",
            doc = "The number of values that went into a KLL sketch.",
            example = "ds_kll_n(ds_kll_sketch(id)) FROM t -> 5")
    public static long count(Text sketch, Nulls nulls) {
        return sketch.length() == 0 ? nulls.returnNull() : Kll.<Long>read(sketch, KllFloatsSketch::getN);
    }

    @Scalar(
            name = "ds_kll_quantile",
            types = "STRING|BINARY, DOUBLE -> FLOAT",
            doc = "The value at a rank from 0 to 1.",
            example = "ds_kll_quantile(ds_kll_sketch(id), 0.5) FROM t -> 3")
    public static float quantile(Text sketch, double rank, Nulls nulls) {
        checkRank(rank);
        return (float) ask(sketch, nulls, kll -> new double[] {quantile(kll, rank)})[0];
    }

    @Scalar(
            name = "ds_kll_rank",
            types = "STRING|BINARY, FLOAT -> DOUBLE",
            doc = "The share of the values that lie below the given one.",
            example = "ds_kll_rank(ds_kll_sketch(id), 3) FROM t -> 0.4")
    public static double rank(Text sketch, float value, Nulls nulls) {
        return ask(sketch, nulls, kll -> new double[] {kll.getRank(value, EXCLUSIVE)})[0];
    }

    @Scalar(
            name = "ds_kll_quantiles_as_string",
            types = "STRING|BINARY, DOUBLE -> STRING",
            acceptsNulls = true,
            doc = "The values at the ranks, with commas between.",
            example = "ds_kll_quantiles_as_string(ds_kll_sketch(id), 0, 0.5, 1) FROM t -> 1,3,5")
    public static void quantiles(Text sketch, Doubles arguments, Nulls nulls, TextBuilder result) {
        double[] ranks = numbers(arguments, nulls);
        Arrays.stream(ranks).forEach(KllFunctions::checkRank);
        writeList(
                ask(
                        sketch,
                        nulls,
                        kll -> Arrays.stream(ranks)
                                .map(rank -> quantile(kll, rank))
                                .toArray()),
                result);
    }

    @Scalar(
            name = "ds_kll_pmf_as_string",
            types = "STRING|BINARY, FLOAT -> STRING",
            acceptsNulls = true,
            doc = "The share of the values before, between and after rising split points.",
            example = "ds_kll_pmf_as_string(ds_kll_sketch(id), 2, 4) FROM t -> 0.2,0.4,0.4")
    public static void masses(Text sketch, Doubles arguments, Nulls nulls, TextBuilder result) {
        float[] splits = splitPoints(arguments, nulls);
        writeList(ask(sketch, nulls, kll -> kll.getPMF(splits, EXCLUSIVE)), result);
    }

    @Scalar(
            name = "ds_kll_cdf_as_string",
            types = "STRING|BINARY, FLOAT -> STRING",
            acceptsNulls = true,
            doc = "The ranks of rising split points, and then 1.",
            example = "ds_kll_cdf_as_string(ds_kll_sketch(id), 2, 4) FROM t -> 0.2,0.6,1")
    public static void ranks(Text sketch, Doubles arguments, Nulls nulls, TextBuilder result) {
        float[] splits = splitPoints(arguments, nulls);
        writeList(ask(sketch, nulls, kll -> kll.getCDF(splits, EXCLUSIVE)), result);
    }

    @Scalar(
            name = "ds_kll_stringify",
            types = "STRING|BINARY -> STRING",
            doc = "A description of a KLL sketch.",
            example = "ds_kll_stringify(ds_kll_sketch(id)) LIKE '%200%' FROM t -> true")
    public static void description(Text sketch, Nulls nulls, TextBuilder result) {
        if (sketch.length() == 0) {
            nulls.returnNull();
        } else {
            result.append(Kll.<String>read(sketch, KllFloatsSketch::toString));
        }
    }

    static void writeList(double[] numbers, TextBuilder result) {
        for (int i = 0; i < numbers.length; i++) {
            result.append(i == 0 ? "" : ",");
            NumberText.writeBriefly(numbers[i], result);
        }
    }

    /** Without a sketch, or with an empty one, the result is NULL and the answer a placeholder. */
    private static double[] ask(Text sketch, Nulls nulls, Function<KllFloatsSketch, double[]> question) {
        if (nulls.isNull(0) || sketch.length() == 0) {
            return new double[] {nulls.returnNull()};
        }
        return Kll.read(sketch, kll -> kll.isEmpty() ? new double[] {nulls.returnNull()} : question.apply(kll));
    }

    /** The sketch knows its extremes exactly, even if it has dropped them from its sample. */
    private static float quantile(KllFloatsSketch sketch, double rank) {
        if (rank == 0 || rank == 1) {
            return rank == 0 ? sketch.getMinItem() : sketch.getMaxItem();
        }
        return sketch.getQuantile(rank, EXCLUSIVE);
    }

    private static void checkRank(double rank) {
        if (!(rank >= 0 && rank <= 1)) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "a rank must be from 0 to 1, not " + rank);
        }
    }

    private static double[] numbers(Doubles arguments, Nulls nulls) {
        double[] numbers = new double[arguments.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = arguments.get(i);
            if (nulls.isNull(i + 1) || Double.isNaN(numbers[i])) {
                throw new NyalaException(ErrorCode.INVALID_VALUE, "a rank or split point cannot be NULL or NaN");
            }
        }
        return numbers;
    }

    private static float[] splitPoints(Doubles arguments, Nulls nulls) {
        double[] numbers = numbers(arguments, nulls);
        float[] splits = new float[numbers.length];
        for (int i = 0; i < splits.length; i++) {
            splits[i] = (float) numbers[i];
            if (i > 0 && splits[i] <= splits[i - 1]) {
                throw new NyalaException(ErrorCode.INVALID_VALUE, "each split point must be above the one before it");
            }
        }
        return splits;
    }
}
