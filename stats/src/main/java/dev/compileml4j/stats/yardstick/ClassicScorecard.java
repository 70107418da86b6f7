package dev.compileml4j.stats.yardstick;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The classical scorecard of one fold: each predictor is put in a few coarse classes, and a ridge logistic regression is
 * fitted to their weights of evidence.
 */
final class ClassicScorecard {
    private static final int MOST_CLASSES = 8;

    /** So few common labels need no grouping. */
    private static final int FEW_LABELS = 13;

    /** A split is searched for among many thresholds, so it must gain more than one planned test would ask. */
    private static final double LEAST_GAIN = 5;

    /** A class under this share of the cases must differ beyond doubt, as that of a rare but telling flag does. */
    private static final double USUAL_SHARE = 0.05;

    private static final double LEAST_GAIN_IF_SMALL = 10;

    /** Each class starts with this much hessian at the overall bad rate, which draws small ones towards no evidence. */
    private static final double SMOOTHING = 3;

    /** The precision of a normal prior on each coefficient. */
    private static final double RIDGE = 4;

    private static final int MAX_SWEEPS = 40;

    /** The fit has converged when a sweep over all coefficients gains less chi-square than this. */
    private static final double CONVERGED = 0.05;

    private final Residuals residuals;
    private final double trainingCases;

    private ClassicScorecard(Folds folds, int heldOutFold, FoldPool pool) {
        residuals = new Residuals(folds, heldOutFold, pool);
        trainingCases = IntStream.range(0, folds.rows())
                .filter(residuals::trainsOn)
                .mapToDouble(row -> folds.cases()[row])
                .reduce(0, Double::sum);
    }

    static double[] heldOutLogOdds(List<Predictor> predictors, Folds folds, int heldOutFold, FoldPool pool) {
        return new ClassicScorecard(folds, heldOutFold, pool).fit(predictors);
    }

    /** Newton's method, one coefficient at a time. */
    private double[] fit(List<Predictor> predictors) {
        List<double[]> evidence =
                predictors.stream().map(this::weightsOfEvidence).toList();
        double[] coefficients = new double[predictors.size()];
        double gain = CONVERGED;
        for (int sweep = 0; sweep < MAX_SWEEPS && gain >= CONVERGED; sweep++) {
            gain = 0;
            for (int index = 0; index < coefficients.length; index++) {
                if (evidence.get(index).length > 0) {
                    gain += improve(predictors.get(index), evidence.get(index), coefficients, index);
                }
            }
        }
        return residuals.heldOutLogOdds();
    }

    /** Moves one coefficient together with the intercept, and returns the gain. */
    private double improve(Predictor predictor, double[] evidence, double[] coefficients, int index) {
        GradientHistogram histogram = residuals.histogram(predictor.binOfRow());
        GradientSums total = histogram.total();
        double[] centred = histogram.centred(evidence);
        GradientSums along = histogram.along(centred);
        double slope = along.gradient() - RIDGE * coefficients[index];
        double newton = slope / (along.hessian() + RIDGE);
        // Newton's step overshoots where the model is confidently wrong, so no class moves by more than 1.
        double largest = Arrays.stream(centred).map(Math::abs).max().orElseThrow();
        double move = newton / Math.max(1, Math.abs(newton) * largest);
        coefficients[index] += move;
        residuals.add(
                predictor.binOfRow(),
                Arrays.stream(centred).map(value -> move * value + total.step()).toArray());
        return slope * newton + total.gain();
    }

    /** By stored bin, from residuals that are still at the overall bad rate. Empty if the predictor has only one class. */
    private double[] weightsOfEvidence(Predictor predictor) {
        GradientHistogram byBin = predictor.gather(residuals.histogram(predictor.binOfRow()));
        int[] classOfBin = !predictor.ordered() && predictor.bins() <= FEW_LABELS
                ? ownClasses(byBin)
                : coarseClasses(byBin, predictor.ordered());
        if (Arrays.stream(classOfBin).allMatch(coarse -> coarse == 0)) {
            return new double[0];
        }
        GradientHistogram byClass = byBin.regroup(classOfBin, classOfBin.length + MOST_CLASSES);
        double rate = Logistic.probability(residuals.prior());
        return IntStream.range(0, predictor.binOfRow().cells())
                .map(stored -> classOfBin[predictor.binOf(stored)])
                .mapToDouble(coarse -> {
                    double excess = byClass.gradient(coarse) / (byClass.hessian(coarse) + SMOOTHING);
                    return Logistic.logOdds(rate + rate * (1 - rate) * excess) - residuals.prior();
                })
                .toArray();
    }

    /** Each label is a class, unless their chi-square is within a standard error of what chance gives. */
    private int[] ownClasses(GradientHistogram byBin) {
        int[] filled = IntStream.range(0, byBin.cells())
                .filter(bin -> byBin.hessian(bin) > 0)
                .toArray();
        double chiSquare = Arrays.stream(filled)
                .mapToDouble(bin -> byBin.gradient(bin) * byBin.gradient(bin) / byBin.hessian(bin))
                .reduce(0, Double::sum);
        int freedom = Math.max(1, filled.length - 1);
        return chiSquare > (freedom + Math.sqrt(2.0 * freedom)) * residuals.dispersion()
                ? IntStream.range(0, byBin.cells()).toArray()
                : new int[byBin.cells()];
    }

    /** Splits the class that gains most, for as long as one gains enough. */
    private int[] coarseClasses(GradientHistogram byBin, boolean ordered) {
        int[] classOfBin = new int[byBin.cells()];
        for (int classes = 1; classes < MOST_CLASSES; classes++) {
            int parent = 0;
            BinSplit best = BinSplit.NONE;
            for (int coarse = 0; coarse < classes; coarse++) {
                BinSplit split = split(byBin, classOfBin, coarse, ordered);
                if (split.gain() > best.gain()) {
                    best = split;
                    parent = coarse;
                }
            }
            if (best.gain() == 0) {
                break;
            }
            int[] toLeft = best.toLeft(classOfBin.length);
            for (int bin = 0; bin < classOfBin.length; bin++) {
                classOfBin[bin] = classOfBin[bin] == parent && toLeft[bin] == 1 ? classes : classOfBin[bin];
            }
        }
        return classOfBin;
    }

    private BinSplit split(GradientHistogram byBin, int[] classOfBin, int coarse, boolean ordered) {
        int[] own = IntStream.range(0, classOfBin.length)
                .map(bin -> classOfBin[bin] == coarse ? bin : -1)
                .toArray();
        GradientHistogram within = byBin.regroup(own, own.length);
        double hessian = byBin.total().hessian();
        double fewest = hessian * Predictor.FEWEST_CASES / trainingCases;
        double dispersion = residuals.dispersion();
        BinSplit usual = BinSplit.best(
                within, ordered, new BinSplit.Limits(Math.max(fewest, USUAL_SHARE * hessian), SMOOTHING, dispersion));
        if (usual.gain() > LEAST_GAIN * dispersion) {
            return usual;
        }
        BinSplit small = BinSplit.best(within, ordered, new BinSplit.Limits(fewest, SMOOTHING, dispersion));
        return small.gain() > LEAST_GAIN_IF_SMALL * dispersion ? small : BinSplit.NONE;
    }
}
