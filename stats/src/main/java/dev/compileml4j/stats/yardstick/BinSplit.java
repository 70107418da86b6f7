package dev.compileml4j.stats.yardstick;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * A parting of a predictor's bins in two.
 *
 * @param gain the fall in loss, as a chi-square, less what the search alone would find among categories
 * @param order the bins, of which the first {@code taken} go left and all others right
 */
@SuppressWarnings("ArrayRecordComponent") // Splits are never compared.
record BinSplit(double gain, int[] order, int taken) {
    static final BinSplit NONE = new BinSplit(0, new int[0], 0);

    /**
     * What a split must respect.
     *
     * @param leastHessian of each side
     * @param ridge the precision of a normal prior on each side's step
     * @param dispersion the gain that chance gives one direction
     */
    record Limits(double leastHessian, double ridge, double dispersion) {}

    /** The part of each further category's chance gain that sorting them turns into the gain of one split. */
    private static final double CHANCE_PER_CATEGORY = 0.6;

    /** Ranges are cut at a threshold, with the gaps on the better side. Categories are first put in order of risk. */
    static BinSplit best(GradientHistogram byBin, boolean ordered, Limits limits) {
        int bins = byBin.cells();
        if (ordered) {
            int[] order = rotated(bins, 0);
            BinSplit gapsRight = along(order, byBin, limits, 0);
            if (byBin.hessian(bins - 1) <= 0) {
                return gapsRight;
            }

            BinSplit gapsLeft = along(rotated(bins, bins - 1), byBin, limits, 0);
            return gapsLeft.gain > gapsRight.gain ? gapsLeft : gapsRight;
        }
        double mean = byBin.total().step();
        int[] byRisk = IntStream.range(0, bins)
                .filter(bin -> byBin.hessian(bin) > limits.leastHessian / (2 * Predictor.FEWEST_CASES))
                .boxed()
                .sorted(Comparator.comparingDouble(
                        bin -> (byBin.gradient(bin) - mean * byBin.hessian(bin)) / (byBin.hessian(bin) + limits.ridge)))
                .mapToInt(Integer::intValue)
                .toArray();
        return along(byRisk, byBin, limits, CHANCE_PER_CATEGORY * limits.dispersion * Math.max(0, byRisk.length - 2));
    }

    /** The bins in order from one of them on, and then those before it. */
    private static int[] rotated(int bins, int first) {
        int[] order = new int[bins];
        for (int at = 0; at < bins; at++) {
            order[at] = at + first < bins ? at + first : at + first - bins;
        }
        return order;
    }

    private static BinSplit along(int[] order, GradientHistogram byBin, Limits limits, double price) {
        GradientSums total = byBin.total();
        double ridge = limits.ridge;
        double unsplit = total.gradient() * total.gradient() / (total.hessian() + ridge);
        double best = unsplit + price;
        int taken = 0;
        double gradient = 0;
        double hessian = 0;
        for (int at = 0; at < order.length - 1; at++) {
            gradient += byBin.gradient(order[at]);
            hessian += byBin.hessian(order[at]);
            double otherGradient = total.gradient() - gradient;
            double otherHessian = total.hessian() - hessian;
            if (hessian >= limits.leastHessian && otherHessian >= limits.leastHessian) {
                double fit = gradient * gradient / (hessian + ridge)
                        + otherGradient * otherGradient / (otherHessian + ridge);
                if (fit > best) {
                    best = fit;
                    taken = at + 1;
                }
            }
        }
        return taken == 0 ? NONE : new BinSplit(best - unsplit - price, order, taken);
    }

    /** By bin, 1 if it goes left and otherwise 0. */
    int[] toLeft(int bins) {
        int[] left = new int[bins];
        for (int at = 0; at < taken; at++) {
            left[order[at]] = 1;
        }
        return left;
    }
}
