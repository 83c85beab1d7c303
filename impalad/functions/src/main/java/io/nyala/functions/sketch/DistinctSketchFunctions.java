package io.nyala.functions.sketch;

import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;

/** The scalar functions on HLL, CPC and Theta sketches. */
public final class DistinctSketchFunctions {
    private static final String ESTIMATE = "STRING|BINARY -> BIGINT";
    private static final String DESCRIBE = "STRING|BINARY -> STRING";
    private static final String COMBINE = "STRING|BINARY, STRING|BINARY -> STRING";
    private static final int DEFAULT_DEVIATIONS = 2;
    private static final int MAX_DEVIATIONS = 3;

    private DistinctSketchFunctions() {}

    @Scalar(
            name = "ds_hll_estimate",
            types = ESTIMATE,
            doc = "The number of distinct values in a HyperLogLog sketch.",
            example = "ds_hll_estimate(ds_hll_sketch(s)) FROM t -> 3")
    public static long hllEstimate(Text sketch, Nulls nulls) {
        return sketch.length() == 0 ? nulls.returnNull() : Hll.read(sketch, hll -> (long) hll.getEstimate());
    }

    @Scalar(name = "ds_hll_estimate_bounds_as_string", types = DESCRIBE)
    public static void hllBounds(Text sketch, Nulls nulls, TextBuilder result) {
        hllBounds(sketch, DEFAULT_DEVIATIONS, nulls, result);
    }

    @Scalar(
            name = "ds_hll_estimate_bounds_as_string",
            types = "STRING|BINARY, INT -> STRING",
            doc = "The estimate, and its lower and upper bound at 1, 2 (the default) or 3 standard deviations.",
            example = "ds_hll_estimate_bounds_as_string(ds_hll_sketch(s)) FROM t -> 3,3,3.0003")
    public static void hllBounds(Text sketch, int deviations, Nulls nulls, TextBuilder result) {
        if (deviations < 1 || deviations > MAX_DEVIATIONS) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "kappa must be 1, 2 or 3, not " + deviations);
        }
        if (sketch.length() == 0) {
            nulls.returnNull();
            return;
        }
        double[] bounds = Hll.read(sketch, hll ->
                new double[] {hll.getEstimate(), hll.getLowerBound(deviations), hll.getUpperBound(deviations)});
        KllFunctions.writeList(bounds, result);
    }

    @Scalar(
            name = "ds_hll_stringify",
            types = DESCRIBE,
            doc = "A description of a HyperLogLog sketch.",
            example = "ds_hll_stringify(ds_hll_sketch(s)) LIKE '%HLL_4%' FROM t -> true")
    public static void hllDescription(Text sketch, Nulls nulls, TextBuilder result) {
        if (sketch.length() == 0) {
            nulls.returnNull();
        } else {
            result.append(Hll.<String>read(sketch, HllSketch::toString));
        }
    }

    @Scalar(
            name = "ds_hll_union_f",
            types = COMBINE,
            acceptsNulls = true,
            doc = "The union of two HyperLogLog sketches, of which NULL is an empty one.",
            example = "ds_hll_estimate(ds_hll_union_f(ds_hll_sketch(id), ds_hll_sketch(n))) FROM t -> 8")
    public static void hllUnion(Text left, Text right, Nulls nulls, TextBuilder result) {
        combine(new Hll(), left, right, nulls, result);
    }

    @Scalar(
            name = "ds_cpc_estimate",
            types = ESTIMATE,
            doc = "The number of distinct values in a CPC sketch.",
            example = "ds_cpc_estimate(ds_cpc_sketch(s)) FROM t -> 3")
    public static long cpcEstimate(Text sketch, Nulls nulls) {
        return sketch.length() == 0 ? nulls.returnNull() : Cpc.read(sketch, cpc -> (long) cpc.getEstimate());
    }

    @Scalar(
            name = "ds_cpc_stringify",
            types = DESCRIBE,
            doc = "A description of a CPC sketch.",
            example = "ds_cpc_stringify(ds_cpc_sketch(s)) LIKE '%SPARSE%' FROM t -> true")
    public static void cpcDescription(Text sketch, Nulls nulls, TextBuilder result) {
        if (sketch.length() == 0) {
            nulls.returnNull();
        } else {
            result.append(Cpc.<String>read(sketch, cpc -> cpc.toString()));
        }
    }

    @Scalar(
            name = "ds_cpc_union_f",
            types = COMBINE,
            acceptsNulls = true,
            doc = "The union of two CPC sketches, of which NULL is an empty one.",
            example = "ds_cpc_estimate(ds_cpc_union_f(ds_cpc_sketch(id), ds_cpc_sketch(n))) FROM t -> 8")
    public static void cpcUnion(Text left, Text right, Nulls nulls, TextBuilder result) {
        combine(new Cpc(), left, right, nulls, result);
    }

    @Scalar(
            name = "ds_theta_estimate",
            types = ESTIMATE,
            acceptsNulls = true,
            doc = "The number of distinct values in a Theta sketch, and 0 for NULL.",
            example = "ds_theta_estimate(ds_theta_sketch(s)) FROM t -> 3")
    public static long thetaEstimate(Text sketch, Nulls nulls) {
        return isAbsent(sketch, 0, nulls) ? 0 : Theta.read(sketch, theta -> (long) theta.getEstimate());
    }

    @Scalar(
            name = "ds_theta_union_f",
            types = COMBINE,
            acceptsNulls = true,
            doc = "The union of two Theta sketches, of which NULL is an empty one.",
            example = "ds_theta_estimate(ds_theta_union_f(ds_theta_sketch(id), ds_theta_sketch(n))) FROM t -> 8")
    public static void thetaUnion(Text left, Text right, Nulls nulls, TextBuilder result) {
        combine(new Theta(), left, right, nulls, result);
    }

    @Scalar(
            name = "ds_theta_intersect_f",
            types = COMBINE,
            doc = "The intersection of two Theta sketches.",
            example = "ds_theta_estimate(ds_theta_intersect_f(ds_theta_sketch(id * 5), ds_theta_sketch(n)))"
                    + " FROM t -> 2")
    public static void thetaIntersection(Text left, Text right, Nulls nulls, TextBuilder result) {
        if (left.length() == 0 || right.length() == 0) {
            nulls.returnNull();
        } else {
            combine(new ThetaOverlap(), left, right, nulls, result);
        }
    }

    @Scalar(
            name = "ds_theta_exclude",
            types = COMBINE,
            acceptsNulls = true,
            doc = "The values of the first Theta sketch that are not in the second, which may be NULL.",
            example = "ds_theta_estimate(ds_theta_exclude(ds_theta_sketch(id * 5), ds_theta_sketch(n))) FROM t -> 3")
    public static void thetaDifference(Text left, Text right, Nulls nulls, TextBuilder result) {
        if (isAbsent(left, 0, nulls)) {
            nulls.returnNull();
            return;
        }
        byte[] bytes = Theta.read(left, kept -> {
            ThetaSketch rest = isAbsent(right, 1, nulls)
                    ? kept
                    : ThetaSetOperation.builder().buildANotB().aNotB(kept, Theta.heapify(right.toBytes()));
            return rest.toByteArray();
        });
        result.append(bytes, 0, bytes.length);
    }

    private static boolean isAbsent(Text sketch, int argument, Nulls nulls) {
        return nulls.isNull(argument) || sketch.length() == 0;
    }

    private static void combine(Sketch sketch, Text left, Text right, Nulls nulls, TextBuilder result) {
        if (!nulls.isNull(0)) {
            sketch.merge(left.toBytes());
        }
        if (!nulls.isNull(1)) {
            sketch.merge(right.toBytes());
        }
        byte[] bytes = sketch.toBytes();
        result.append(bytes, 0, bytes.length);
    }
}
