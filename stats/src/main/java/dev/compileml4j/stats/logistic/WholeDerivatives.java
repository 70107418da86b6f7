package dev.compileml4j.stats.logistic;

import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;

/**
 * Derivatives as whole numbers of a small unit, with the gradient in the upper half of a long and the hessian in the lower.
 * One addition then adds both, which makes a histogram three times as fast.
 */
final class WholeDerivatives implements Derivatives {
    /** The heaviest row's weight in units. No derivative is larger, so a block's sums fit their halves. */
    static final int MOST_UNITS = Integer.MAX_VALUE / BLOCK_ROWS;

    /** Adding this to a small double rounds it to a whole number, which its last bits then hold. */
    private static final double ROUNDER = 0x1.8p52;

    private static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);

    private static final double FEWEST_UNITS_OF_A_HESSIAN = 64;
    private static final double FEWEST_UNITS_OF_A_CASE = 1000;

    private final Folds folds;
    private final double unit;
    private final double[] packed;

    WholeDerivatives(Folds folds) {
        this.folds = folds;
        unit = unit(folds);
        packed = new double[folds.rows()];
        Arrays.fill(packed, pack(0, 0));
    }

    /** Whether rounding is harmless. It is not if the outcome is very rare, or if some rows are very heavy. */
    static boolean suit(Folds folds) {
        double bad = 0;
        double all = 0;
        int rows = 0;
        for (int row = 0; row < folds.rows(); row++) {
            bad += folds.weights()[row] * folds.target()[row];
            all += folds.weights()[row];
            rows += folds.weights()[row] > 0 ? 1 : 0;
        }
        double meanHessian = bad * (1 - bad / all) / rows;
        return unit(folds) <= Math.min(meanHessian / FEWEST_UNITS_OF_A_HESSIAN, 1 / FEWEST_UNITS_OF_A_CASE);
    }

    private static double unit(Folds folds) {
        double heaviest = 0;
        for (double weight : folds.weights()) {
            heaviest = Math.max(heaviest, weight);
        }
        return heaviest / MOST_UNITS;
    }

    /**
     * From a gradient and a hessian in units. The result is a double, which {@link #unwrap} turns into the long, since Java 17
     * compiles a loop to vector instructions only if it keeps to one type.
     */
    static double pack(double gradient, double hessian) {
        return (gradient + ROUNDER - ROUNDER) * 0x1p32 + ROUNDER + hessian;
    }

    static long unwrap(double packed) {
        return Double.doubleToRawLongBits(packed) - ROUNDER_BITS;
    }

    static int gradientUnits(long packed) {
        return (int) (packed >> Integer.SIZE);
    }

    static int hessianUnits(long packed) {
        return (int) packed;
    }

    long packed(int row) {
        return unwrap(packed[row]);
    }

    @Override
    public void set(double[] odds, int from, int to) {
        double[] target = folds.target();
        double[] weights = folds.weights();
        double[] into = packed;
        double perUnit = 1 / unit;
        for (int row = from; row < to; row++) {
            double good = 1 / (1 + odds[row]);
            double weight = weights[row] * perUnit;
            into[row] = pack(weight * (target[row] - 1 + good), weight * good * (1 - good));
        }
    }

    @Override
    public void addTo(GradientHistogram histogram, RowBins bins, int from, int to) {
        long[] sums = new long[bins.cells()];
        bins.addUp(packed, sums, from, to);
        unpack(sums, histogram);
    }

    /** Adds a block's sums to a histogram. */
    void unpack(long[] sums, GradientHistogram histogram) {
        for (int cell = 0; cell < sums.length; cell++) {
            histogram.add(cell, unit * gradientUnits(sums[cell]), unit * hessianUnits(sums[cell]));
        }
    }

    @Override
    public double gradient(int row) {
        return unit * gradientUnits(packed(row));
    }

    @Override
    public double hessian(int row) {
        return unit * hessianUnits(packed(row));
    }
}
