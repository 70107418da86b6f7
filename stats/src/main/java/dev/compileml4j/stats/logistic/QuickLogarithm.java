package dev.compileml4j.stats.logistic;

/** The natural logarithm in plain arithmetic. It has the same bits on every JVM, and is several times faster than StrictMath's. */
public final class QuickLogarithm {
    private static final int FRACTION_BITS = 52;
    private static final int TABLE_BITS = 8;
    private static final int TABLE_SHIFT = FRACTION_BITS - TABLE_BITS;
    private static final long ONE = Double.doubleToLongBits(1);
    private static final double LOG_2 = StrictMath.log(2);

    /** For evenly spaced points from 1 to 2: each one's reciprocal, and then its logarithm. */
    private static final double[] POINTS = points();

    private QuickLogarithm() {}

    private static double[] points() {
        double[] points = new double[2 << TABLE_BITS];
        for (int index = 0; index < 1 << TABLE_BITS; index++) {
            double point = 1 + (double) index / (1 << TABLE_BITS);
            points[2 * index] = 1 / point;
            points[2 * index + 1] = StrictMath.log(point);
        }
        return points;
    }

    /** For a finite value of at least {@link Double#MIN_NORMAL}. The error is below 1e-12. */
    public static double of(double value) {
        long bits = Double.doubleToRawLongBits(value);
        long fraction = bits & ((1L << FRACTION_BITS) - 1);
        int index = (int) (fraction >>> TABLE_SHIFT);
        double rest = Double.longBitsToDouble(ONE | fraction) * POINTS[2 * index] - 1;
        double series = rest * (1 - rest * (0.5 - rest * (1.0 / 3 - rest * 0.25)));
        return (int) ((bits - ONE) >> FRACTION_BITS) * LOG_2 + POINTS[2 * index + 1] + series;
    }
}
