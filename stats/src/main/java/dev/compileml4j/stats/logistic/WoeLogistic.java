package dev.compileml4j.stats.logistic;

import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.binning.Thresholds;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The classic scorecard, as a yardstick: a logistic regression on each column's weight of evidence. Numbers get about ten
 * bins, and each category, special value and the missing values get their own.
 */
public final class WoeLogistic {
    private static final int NUMBER_BINS = 10;

    /** Each bin starts with this much hessian at the overall bad rate, which draws rare bins towards no evidence. */
    private static final double SMOOTHING = 5;

    private static final int MAX_SWEEPS = 40;

    /** The fit has converged when a sweep over all coefficients gains less chi-square than this. */
    private static final double CONVERGED = 0.05;

    private WoeLogistic() {}

    /** Each row's log-odds from a model fitted on the other folds. The seed deals the folds. */
    public static double[] outOfFoldLogOdds(Dataset data, BinningRules rules, long seed, int threads) {
        Folds folds = new Folds(data, seed);
        try (FoldPool pool = new FoldPool(threads)) {
            return outOfFoldLogOdds(
                    pool.map(data.columns(), column -> BinnedColumn.of(column, folds, rules)), folds, pool);
        }
    }

    /** The same, for columns that are binned already. */
    public static double[] outOfFoldLogOdds(List<BinnedColumn> columns, Folds folds, FoldPool pool) {
        return folds.restore(pool.map(Folds.HELD_OUT, fold -> fit(columns, new Residuals(folds, fold))));
    }

    /** Newton's method, one coefficient at a time. */
    private static double[] fit(List<BinnedColumn> columns, Residuals residuals) {
        List<double[]> evidence = new ArrayList<>();
        columns.forEach(column -> evidence.add(weightsOfEvidence(column, residuals)));
        double gain = CONVERGED;
        for (int sweep = 0; sweep < MAX_SWEEPS && gain >= CONVERGED; sweep++) {
            gain = 0;
            for (int index = 0; index < columns.size(); index++) {
                gain += improve(columns.get(index), evidence.get(index), residuals);
            }
        }
        return residuals.heldOutLogOdds();
    }

    /** Moves one coefficient together with the intercept, and returns the gain. */
    private static double improve(BinnedColumn column, double[] evidence, Residuals residuals) {
        GradientHistogram histogram = residuals.histogram(column.binOfRow(), column.bins());
        GradientSums total = histogram.total();
        double[] centred = histogram.centred(evidence);
        GradientSums along = histogram.along(centred);
        double[] step = Arrays.stream(centred)
                .map(value -> along.step() * value + total.step())
                .toArray();
        residuals.add(column.binOfRow(), Residuals.limited(step));
        return along.gain() + total.gain();
    }

    /** By bin, from residuals that are still at the overall bad rate. */
    private static double[] weightsOfEvidence(BinnedColumn column, Residuals residuals) {
        GradientHistogram byBin = residuals.histogram(column.binOfRow(), column.bins());
        int[] groupOfBin = IntStream.range(0, column.bins()).toArray();
        if (column instanceof NumberBins) {
            int[] valueBins = Arrays.copyOf(groupOfBin, column.valueBins());
            int[] cuts = byBin.regroup(valueBins, valueBins.length).evenCuts(NUMBER_BINS);
            double[] deciles = Arrays.stream(cuts).asDoubleStream().toArray();
            Arrays.setAll(groupOfBin, bin -> bin < valueBins.length ? Thresholds.binOf(deciles, bin) : bin);
        }
        GradientHistogram byGroup = byBin.regroup(groupOfBin, column.bins());
        double rate = Logistic.probability(residuals.prior());
        return Arrays.stream(groupOfBin)
                .mapToDouble(group -> {
                    double excess = byGroup.gradient(group) / (byGroup.hessian(group) + SMOOTHING);
                    return Logistic.logOdds(rate + rate * (1 - rate) * excess) - residuals.prior();
                })
                .toArray();
    }
}
