package dev.compileml4j.stats.yardstick;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The teacher of one fold: unconstrained gradient boosting of trees that grow leaf by leaf. Only its scores are kept. */
final class BoostedTrees {
    private static final int MAX_ROUNDS = 400;
    private static final int PATIENCE = 10;

    /** A round must lower the held-out loss by this share to count as progress. */
    private static final double TOLERANCE = 1e-4;

    private static final int MAX_LEAVES = 16;
    private static final double LEARNING_RATE = 0.08;
    private static final double RIDGE = 5;
    private static final double MAX_STEP = 4;
    private static final int FEWEST_TRIED = 4;
    private static final int MOST_TRIED = 32;

    /** The rows {@code from..to} of {@link #rows}; the training rows among them come first, and end at {@code trained}. */
    private record Leaf(
            int from, int trained, int to, List<GradientHistogram> histograms, int predictor, BinSplit split) {}

    private final List<Predictor> predictors;
    private final double[] cases;
    private final Residuals residuals;
    private final Random random;
    private final int[] trainingFirst;
    private final int trainingRows;
    private final int[] rows;
    private final int[] spare;
    private final char[] leafOfRow;
    private List<Predictor> tried = List.of();

    BoostedTrees(List<Predictor> predictors, Folds folds, int heldOutFold, long seed) {
        this.predictors = new ArrayList<>(predictors);
        cases = folds.cases();
        residuals = new Residuals(folds, heldOutFold);
        random = new Random(seed);
        int[] training =
                IntStream.range(0, folds.rows()).filter(residuals::trainsOn).toArray();
        trainingRows = training.length;
        trainingFirst = IntStream.concat(
                        Arrays.stream(training), IntStream.range(folds.start(heldOutFold), folds.end(heldOutFold)))
                .toArray();
        rows = new int[trainingFirst.length];
        spare = new int[rows.length];
        leafOfRow = new char[folds.rows()];
    }

    /** The held-out log-odds of each fit, at the one round where their summed loss was least. */
    static List<double[]> boostInStep(List<BoostedTrees> fits, FoldPool pool, IntConsumer percentDone) {
        List<double[]> best = pool.map(fits, fit -> fit.residuals.heldOutLogOdds());
        double bestLoss = Double.POSITIVE_INFINITY;
        int bestRound = 0;
        for (int round = 1; round <= Math.min(MAX_ROUNDS, bestRound + PATIENCE); round++) {
            double loss = pool.map(fits, BoostedTrees::addTree).stream().reduce(0.0, Double::sum);
            if (loss < bestLoss * (1 - TOLERANCE)) {
                bestLoss = loss;
                bestRound = round;
                best = pool.map(fits, fit -> fit.residuals.heldOutLogOdds());
            }
            percentDone.accept(100 * (round - 1) / MAX_ROUNDS);
        }
        percentDone.accept(100);
        return best;
    }

    /** Grows a tree on a random half of the predictors, and returns the held-out loss. */
    private double addTree() {
        Collections.shuffle(predictors, random);
        int half = Math.max(FEWEST_TRIED, Math.min(MOST_TRIED, (predictors.size() + 1) / 2));
        tried = predictors.subList(0, Math.min(predictors.size(), half));
        System.arraycopy(trainingFirst, 0, rows, 0, rows.length);
        List<Leaf> leaves = new ArrayList<>(List.of(leaf(0, trainingRows, rows.length, histograms(0, trainingRows))));
        while (leaves.size() < MAX_LEAVES) {
            Leaf best = Collections.max(leaves, Comparator.comparingDouble(leaf -> leaf.split.gain()));
            if (best.split.gain() <= 0) {
                break;
            }
            leaves.remove(best);
            leaves.addAll(children(best));
        }
        double[] steps = new double[leaves.size()];
        for (int index = 0; index < steps.length; index++) {
            Leaf leaf = leaves.get(index);
            GradientSums sums = leaf.histograms.get(0).total();
            double step = sums.gradient() / (sums.hessian() + RIDGE * residuals.dispersion());
            steps[index] = LEARNING_RATE * Math.max(-MAX_STEP, Math.min(MAX_STEP, step));
            for (int at = leaf.from; at < leaf.to; at++) {
                leafOfRow[rows[at]] = (char) index;
            }
        }
        residuals.add(leafOfRow, steps);
        return residuals.heldOutLoss();
    }

    private List<Leaf> children(Leaf parent) {
        Predictor predictor = tried.get(parent.predictor);
        boolean[] goesLeft = parent.split.goesLeft(predictor.bins());
        char[] binOfRow = predictor.binOfRow();
        int left = parent.from;
        int right = 0;
        int leftTrained = left;
        for (int at = parent.from; at < parent.to; at++) {
            // Both places are written and one is kept, since a branch here could not be predicted.
            int row = rows[at];
            int toLeft = goesLeft[binOfRow[row]] ? 1 : 0;
            rows[left] = row;
            spare[right] = row;
            left += toLeft;
            right += 1 - toLeft;
            leftTrained = at < parent.trained ? left : leftTrained;
        }
        System.arraycopy(spare, 0, rows, left, right);
        int rightTrained = left + parent.trained - leftTrained;
        // Only the smaller child is counted. The other is what remains of the parent.
        boolean leftIsSmaller = leftTrained - parent.from <= rightTrained - left;
        List<GradientHistogram> smaller =
                leftIsSmaller ? histograms(parent.from, leftTrained) : histograms(left, rightTrained);
        List<GradientHistogram> larger = parent.histograms;
        IntStream.range(0, larger.size()).forEach(index -> larger.get(index).subtract(smaller.get(index)));
        return List.of(
                leaf(parent.from, leftTrained, left, leftIsSmaller ? smaller : larger),
                leaf(left, rightTrained, parent.to, leftIsSmaller ? larger : smaller));
    }

    private List<GradientHistogram> histograms(int from, int to) {
        return tried.stream()
                .map(predictor -> residuals.histogram(predictor.binOfRow(), predictor.bins(), rows, from, to))
                .toList();
    }

    private Leaf leaf(int from, int trained, int to, List<GradientHistogram> histograms) {
        double size = 0;
        for (int at = from; at < trained; at++) {
            size += cases[rows[at]];
        }
        // A side's cases are estimated from its share of the hessian, which saves a third sum in every histogram.
        double leastHessian = histograms.get(0).total().hessian() * Predictor.FEWEST_CASES / size;
        BinSplit.Limits limits =
                new BinSplit.Limits(leastHessian, RIDGE * residuals.dispersion(), residuals.dispersion());
        int chosen = 0;
        BinSplit best = BinSplit.NONE;
        for (int index = 0; index < tried.size() && size >= 2 * Predictor.FEWEST_CASES; index++) {
            BinSplit split =
                    BinSplit.best(histograms.get(index), tried.get(index).ordered(), limits);
            if (split.gain() > best.gain()) {
                best = split;
                chosen = index;
            }
        }
        return new Leaf(from, trained, to, histograms, chosen, best);
    }
}
