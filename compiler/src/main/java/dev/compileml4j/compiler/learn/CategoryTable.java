package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * A category column's effect. Each step treats the categories' residuals as draws from one normal distribution whose spread
 * is unknown, so rare categories stay near the mean, and many categories are no excuse to fit noise.
 */
final class CategoryTable extends ColumnTable {
    /** The rival spreads, as precisions: standard deviations in log-odds from 0.7 down to 0.09. */
    private static final double[] PRECISIONS = {2, 8, 32, 128};

    private int[] codeOfBin = new int[0];
    private int baselineBin = -1;

    CategoryTable(String name, CategoryBins column, BinningRules rules) {
        super(name, column, rules);
    }

    @Override
    int baselineBin() {
        return baselineBin;
    }

    @Override
    CellAxis axis() {
        return CellAxis.values(column(), codeOfBin, baselineBin, this::cutAboveCode, 0);
    }

    /**
     * Codes the categories in order of fitted risk, and takes the median one as the baseline.
     *
     * @param atPrior the histogram before any boosting; its smoothed risk settles ties
     */
    void settleCodes(GradientHistogram atPrior) {
        int[] ranked = IntStream.range(0, column().valueBins())
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(bin -> values[bin])
                        .thenComparingDouble(bin -> atPrior.at(bin).step()))
                .mapToInt(Integer::intValue)
                .toArray();
        codeOfBin = new int[ranked.length];
        for (int code = 0; code < ranked.length; code++) {
            codeOfBin[ranked[code]] = code;
        }
        baselineBin = medianLabel(ranked, atPrior);
        if (flags().isEmpty()) {
            Arrays.fill(values, ranked.length, values.length, values[baselineBin]);
        }
    }

    /** Never "other" if there is any label, since a gap with no flag takes the baseline's points. */
    private int medianLabel(int[] ranked, GradientHistogram atPrior) {
        int[] labels = Arrays.stream(ranked)
                .filter(bin -> bin < ((CategoryBins) column()).labels())
                .toArray();
        double half = Arrays.stream(labels).mapToDouble(atPrior::hessian).sum() / 2;
        int median = labels.length == 0 ? 0 : labels[0];
        double reached = 0;
        for (int at = 0; at < labels.length && reached < half; at++) {
            median = labels[at];
            reached += atPrior.hessian(median);
        }
        return median;
    }

    @Override
    double[] proposeForValues(GradientHistogram histogram, double dispersion) {
        GradientSums total = histogram.total();
        int categories = histogram.cells();
        double[][] steps = new double[PRECISIONS.length][categories];
        double[] logRatios = new double[PRECISIONS.length];
        for (int spread = 0; spread < PRECISIONS.length; spread++) {
            double ridge = PRECISIONS[spread] * dispersion;
            double gain = 0;
            double complexity = 0;
            for (int bin = 0; bin < categories; bin++) {
                double gradient = histogram.at(bin).against(total).gradient();
                double hessian = histogram.hessian(bin);
                steps[spread][bin] = gradient / (hessian + ridge);
                gain += gradient * steps[spread][bin];
                complexity += (1 - histogram.at(bin).shareOf(total)) * StrictMath.log1p(hessian / ridge);
            }
            logRatios[spread] = (gain / dispersion - complexity) / 2 - StrictMath.log(PRECISIONS.length);
        }
        Blend blend = new Blend(logRatios);
        double rate = Blend.rate(blend.evidence());
        double[] step = new double[categories];
        for (int spread = 0; spread < PRECISIONS.length; spread++) {
            for (int bin = 0; bin < categories; bin++) {
                step[bin] += rate * blend.weight(spread) * steps[spread][bin];
            }
        }
        return step;
    }
}
