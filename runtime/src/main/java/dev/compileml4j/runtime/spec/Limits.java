package dev.compileml4j.runtime.spec;

/** What an artifact may hold. The limits on the scale, the sums and the features keep every sum inside 64 bits. */
public final class Limits {
    public static final long MAX_MICRO_SCALE = 1_000_000_000L;
    /** Bounds the base score, and the number of trees times the largest leaf. */
    public static final long MAX_SUM_MICRO = 1_000_000_000_000_000L;

    public static final int MAX_FEATURES = 10_000;
    public static final int MAX_TREES = 100_000;
    public static final int MAX_DEPTH = 500;
    /** For knots outside the latent range, this keeps a rise in PD times the distance from a knot below 2^61. */
    public static final long MAX_KNOT_MICRO = 500_000_000_000L;

    private Limits() {}
}
