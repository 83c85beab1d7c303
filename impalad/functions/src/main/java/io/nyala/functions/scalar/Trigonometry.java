package io.nyala.functions.scalar;

import io.nyala.functions.call.Scalar;

/** Functions of angles, which are in radians. */
public final class Trigonometry {
    private Trigonometry() {}

    @Scalar(
            name = {"pi", "udf_pi"},
            doc = "The ratio of a circle to its diameter.",
            example = "pi() -> 3.141592653589793")
    public static double pi() {
        return Math.PI;
    }

    @Scalar(name = "sin", doc = "The sine.", example = "sin(0) -> 0")
    public static double sin(double x) {
        return Math.sin(x);
    }

    @Scalar(name = "cos", doc = "The cosine.", example = "cos(pi()) -> -1")
    public static double cos(double x) {
        return Math.cos(x);
    }

    @Scalar(name = "tan", doc = "The tangent.", example = "round(tan(1), 3) -> 1.557")
    public static double tan(double x) {
        return Math.tan(x);
    }

    @Scalar(name = "asin", doc = "The angle with this sine.", example = "degrees(asin(1)) -> 90")
    public static double asin(double x) {
        return Math.asin(x);
    }

    @Scalar(name = "acos", doc = "The angle with this cosine.", example = "degrees(acos(-1)) -> 180")
    public static double acos(double x) {
        return Math.acos(x);
    }

    @Scalar(name = "atan", doc = "The angle with this tangent.", example = "degrees(atan(1)) -> 45")
    public static double atan(double x) {
        return Math.atan(x);
    }

    @Scalar(name = "sinh", doc = "The hyperbolic sine.", example = "round(sinh(1), 3) -> 1.175")
    public static double sinh(double x) {
        return Math.sinh(x);
    }

    @Scalar(name = "cosh", doc = "The hyperbolic cosine.", example = "round(cosh(1), 3) -> 1.543")
    public static double cosh(double x) {
        return Math.cosh(x);
    }

    @Scalar(name = "tanh", doc = "The hyperbolic tangent.", example = "round(tanh(1), 3) -> 0.762")
    public static double tanh(double x) {
        return Math.tanh(x);
    }

    @Scalar(name = "cot", doc = "The cotangent.", example = "round(cot(1), 3) -> 0.642")
    public static double cot(double x) {
        return Math.tan(Math.PI / 2 - x);
    }

    @Scalar(name = "atan2", doc = "The angle of the point with this y and x.", example = "degrees(atan2(1, -1)) -> 135")
    public static double atan2(double y, double x) {
        return Math.atan2(y, x);
    }

    @Scalar(
            name = "radians",
            neverFails = true,
            doc = "An angle in degrees, in radians.",
            example = "radians(180) -> 3.141592653589793")
    public static double radians(double degrees) {
        return degrees * Math.PI / 180;
    }

    @Scalar(
            name = "degrees",
            neverFails = true,
            doc = "An angle in radians, in degrees.",
            example = "degrees(pi()) -> 180")
    public static double degrees(double radians) {
        return radians * 180 / Math.PI;
    }
}
