package dev.compileml4j.stats.logistic;

import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;

/** One fit's current prediction for every row, and the cross-entropy's derivatives on the rows that it trains on. */
public final class Residuals {
    /** Odds are kept within this factor of even, so that no probability rounds to 0 or 1. */
    private static final double MAX_ODDS = 1e12;

    /** Even a teacher without noise is not followed more closely than this. */
    private static final double MIN_DISPERSION = 0.02;

    /** Newton's step overshoots where the model is confidently wrong, so no step moves log-odds further than this. */
    private static final double MAX_STEP = 1;

    private final Folds folds;
    private final int heldOutStart;
    private final int heldOutEnd;

    /** Odds, not log-odds: a step then costs one exponential a cell instead of one a row. */
    private final double[] odds;

    private final float[] gradient;
    private final float[] hessian;
    private final double prior;
    private double dispersion = 1;

    /** Starts every row at the {@link #prior}. */
    public Residuals(Folds folds, int heldOutFold) {
        this.folds = folds;
        heldOutStart = folds.start(heldOutFold);
        heldOutEnd = folds.end(heldOutFold);
        odds = new double[folds.rows()];
        gradient = new float[odds.length];
        hessian = new float[odds.length];
        double bad = 0.01;
        double all = 0.02;
        for (int row = 0; row < odds.length; row++) {
            if (trainsOn(row)) {
                bad += folds.weights()[row] * folds.target()[row];
                all += folds.weights()[row];
            }
        }
        prior = Logistic.logOdds(bad / all);
        reset();
    }

    /** The log-odds of a bad outcome among the training rows. */
    public double prior() {
        return prior;
    }

    public int rows() {
        return odds.length;
    }

    public boolean trainsOn(int row) {
        return (row < heldOutStart || row >= heldOutEnd) && folds.weights()[row] > 0;
    }

    /** Puts every row back at the {@link #prior}. */
    public void reset() {
        Arrays.fill(odds, 1);
        add(new char[odds.length], new double[] {prior});
        measureDispersion();
    }

    /** Puts every row at its own log-odds. */
    public void reset(double[] logOdds) {
        Arrays.setAll(odds, row -> StrictMath.exp(logOdds[row]));
        differentiate();
    }

    /** Scales a step down, if need be, keeping its shape. */
    public static double[] limited(double[] step) {
        double largest = Arrays.stream(step).map(Math::abs).reduce(MAX_STEP, Math::max);
        return Arrays.stream(step).map(value -> value * (MAX_STEP / largest)).toArray();
    }

    /** Moves each row's log-odds by the step of its cell. */
    public void add(char[] cellOfRow, double[] stepOfCell) {
        double[] factor = new double[stepOfCell.length];
        Arrays.setAll(factor, cell -> StrictMath.exp(stepOfCell[cell]));
        for (int row = 0; row < odds.length; row++) {
            odds[row] *= factor[cellOfRow[row]];
        }
        differentiate();
    }

    private void differentiate() {
        differentiate(0, heldOutStart);
        differentiate(heldOutEnd, odds.length);
    }

    private void differentiate(int from, int to) {
        double[] target = folds.target();
        double[] weights = folds.weights();
        for (int row = from; row < to; row++) {
            double good = 1 / (1 + odds[row]);
            gradient[row] = (float) (weights[row] * (target[row] - 1 + good));
            hessian[row] = (float) (weights[row] * good * (1 - good));
        }
    }

    public GradientHistogram histogram(char[] cellOfRow, int cells) {
        GradientHistogram histogram = new GradientHistogram(cells);
        for (int row = 0; row < heldOutStart; row++) {
            histogram.add(cellOfRow[row], gradient[row], hessian[row]);
        }
        for (int row = heldOutEnd; row < odds.length; row++) {
            histogram.add(cellOfRow[row], gradient[row], hessian[row]);
        }
        return histogram;
    }

    /** Over the rows listed in {@code rows[from..to)}. */
    public GradientHistogram histogram(char[] cellOfRow, int cells, int[] rows, int from, int to) {
        GradientHistogram histogram = new GradientHistogram(cells);
        for (int index = from; index < to; index++) {
            int row = rows[index];
            histogram.add(cellOfRow[row], gradient[row], hessian[row]);
        }
        return histogram;
    }

    /**
     * The gain that chance gives one direction, on average: about 1 for unweighted outcomes, and far less for a teacher's
     * probabilities, which can therefore be followed more closely.
     */
    public double dispersion() {
        return dispersion;
    }

    public void measureDispersion() {
        double observed = 1;
        double expected = 1;
        for (int row = 0; row < odds.length; row++) {
            if (trainsOn(row)) {
                // Copies err together, and the cases of an aggregated row each on their own.
                observed += (double) gradient[row] * gradient[row] / folds.cases()[row];
                expected += hessian[row];
            }
        }
        dispersion = Math.max(MIN_DISPERSION, observed / expected);
    }

    /** The weighted cross-entropy of the held-out rows. */
    public double heldOutLoss() {
        double loss = 0;
        for (int row = heldOutStart; row < heldOutEnd; row++) {
            double bad = folds.target()[row];
            double oddsOfRow = bounded(row);
            double rowLoss = StrictMath.log(1 + oddsOfRow) - (bad > 0 ? bad * StrictMath.log(oddsOfRow) : 0);
            loss += folds.weights()[row] * rowLoss;
        }
        return loss;
    }

    public double[] heldOutLogOdds() {
        double[] logOdds = new double[heldOutEnd - heldOutStart];
        Arrays.setAll(logOdds, index -> StrictMath.log(bounded(heldOutStart + index)));
        return logOdds;
    }

    private double bounded(int row) {
        return Math.max(1 / MAX_ODDS, Math.min(MAX_ODDS, odds[row]));
    }
}
