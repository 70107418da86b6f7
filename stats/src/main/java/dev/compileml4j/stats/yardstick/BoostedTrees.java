package dev.compileml4j.stats.yardstick;

import dev.compileml4j.stats.logistic.GradientSample;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The teacher of one fold: unconstrained gradient boosting of trees that grow leaf by leaf. Only its scores are kept. */
final class BoostedTrees {
    private static final int MAX_ROUNDS = 400;
    private static final int PATIENCE = 10;

    /** A round must lower the held-out loss by this share to count as progress. */
    private static final double TOLERANCE = 1e-4;

    private static final double LEARNING_RATE = 0.08;
    private static final double RIDGE = 5;
    private static final double MAX_STEP = 4;
    private static final int FEWEST_TRIED = 4;
    private static final int MOST_TRIED = 32;

    /** On a large table, a tree's splits are chosen on one row in so many, or on {@link #LEAST_SAMPLE} if that is more. */
    private static final int ROWS_PER_SAMPLED = 12;

    private static final int LEAST_SAMPLE = 16_000;

    private final List<Predictor> predictors;
    private final Folds folds;
    private final FoldPool pool;
    private final Residuals residuals;
    private final Random random;

    BoostedTrees(List<Predictor> predictors, Folds folds, int heldOutFold, long seed, FoldPool pool) {
        this.predictors = new ArrayList<>(predictors);
        this.folds = folds;
        this.pool = pool;
        residuals = new Residuals(folds, heldOutFold, pool);
        random = new Random(seed);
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
        List<Predictor> tried = predictors.subList(0, Math.min(predictors.size(), half));
        Optional<GradientSample> sample =
                residuals.sample(Math.max(LEAST_SAMPLE, folds.rows() / ROWS_PER_SAMPLED), random::nextDouble);
        LeafwiseTree tree = new LeafwiseTree(
                sample.map(drawn -> sampled(tried, drawn)).orElseGet(() -> whole(tried)),
                RIDGE * residuals.dispersion(),
                residuals.dispersion(),
                pool);

        // A leaf's value comes from all its training rows, even if its splits came from a sample.
        RowBins leafOfRow = tree.leafOfRow(tried);
        List<GradientSums> sums = sample.isPresent()
                ? IntStream.range(0, leafOfRow.cells())
                        .mapToObj(residuals.histogram(leafOfRow)::at)
                        .toList()
                : tree.sums();
        residuals.add(leafOfRow, sums.stream().mapToDouble(this::step).toArray());
        return residuals.heldOutLoss();
    }

    private LeafwiseTree.Material whole(List<Predictor> tried) {
        int[] rows =
                IntStream.range(0, folds.rows()).filter(residuals::trainsOn).toArray();
        return new LeafwiseTree.Material(tried, folds.cases(), rows, residuals::histogram);
    }

    private LeafwiseTree.Material sampled(List<Predictor> tried, GradientSample sample) {
        int[] places = new int[sample.size()];
        double[] cases = new double[places.length];
        for (int place = 0; place < places.length; place++) {
            places[place] = place;
            cases[place] = folds.cases()[sample.row(place)];
        }
        List<Predictor> picked = pool.map(tried, predictor -> predictor.of(sample.pick(predictor.binOfRow())));
        return new LeafwiseTree.Material(picked, cases, places, sample::histogram);
    }

    private double step(GradientSums leaf) {
        double step = leaf.gradient() / (leaf.hessian() + RIDGE * residuals.dispersion());
        return LEARNING_RATE * Math.max(-MAX_STEP, Math.min(MAX_STEP, step));
    }
}
