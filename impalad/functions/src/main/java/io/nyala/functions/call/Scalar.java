package io.nyala.functions.call;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a public static method as a SQL function of one row.
 *
 * <p>Its parameters are the arguments, in order: primitives, {@link Text}, {@link Decimal} or {@link Timestamp}, or
 * {@link Texts} or {@link Doubles} for any number of those. A {@code long} that stands for a DECIMAL is its unscaled
 * value, and limits the method to calls where that has up to 18 digits. The method may change its holders, and may also
 * ask for
 *
 * <ul>
 *   <li>{@link Nulls}, to return NULL or to warn;
 *   <li>the {@link CallSite}, for exact types;
 *   <li>{@link Arguments}, for all that have no parameter;
 *   <li>one object of any other class, which is made once for each call site and thread: the place for a compiled
 *       pattern. Its one public constructor takes nothing, the {@code CallSite}, or that and a {@code MemoryAccount}.
 * </ul>
 *
 * <p>It returns a primitive, or its first argument narrowed by {@link Text#slice}. Otherwise it is {@code void} and
 * fills its last parameter: a {@code Decimal}, a {@code Timestamp} or a {@link TextBuilder}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scalar {
    String INTEGERS = "TINYINT|SMALLINT|INT|BIGINT";
    String FLOATS = "FLOAT|DOUBLE";
    String TEXTS = "STRING|VARCHAR|CHAR";

    /** The name and its aliases. */
    String[] name();

    /**
     * Signatures such as {@code "DATE, INT|BIGINT -> DATE"}, where the Java types do not tell. {@code T} is one and the
     * same type out of {@link #where}.
     */
    String[] types() default {};

    String where() default "";

    ResultRule result() default ResultRule.DECLARED;

    /**
     * What the function needs to know of its statement. These are its last arguments, in the method and in {@link
     * #types}, and the analyzer supplies them.
     */
    Setting[] settings() default {};

    /** One overload of each name has this, and an example. */
    String doc() default "";

    /** A call with literal arguments and its result as text, such as {@code "sign(-7) -> -1"}. A test runs it. */
    String example() default "";

    /** Whether the method is cheap and takes any bits without failing, so that a loop need not skip rows. */
    boolean neverFails() default false;

    /** Whether the method is called for NULL arguments too, which otherwise make the result NULL. */
    boolean acceptsNulls() default false;

    boolean deterministic() default true;
}
