package io.nyala.columns;

/** Whether decoders and filters use the Vector API. Benchmarks turn it off, to see what it gains. */
public final class Simd {
    /** The system property that turns it off, if it is {@code false} when this class is first used. */
    public static final String PROPERTY = "nyala.simd";

    public static final boolean IS_ON = !"false".equals(System.getProperty(PROPERTY));

    private Simd() {}
}
