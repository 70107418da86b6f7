package dev.compileml4j.stats.logistic;

import static dev.compileml4j.stats.logistic.Derivatives.BLOCK_ROWS;
import static dev.compileml4j.stats.logistic.RowCells.CHUNK_ROWS;

import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/**
 * One fit's current prediction for every row, and the cross-entropy's derivatives on the rows that it trains on.
 *
 * <p>A step waits until the rows are next read, so that one pass takes it, differentiates and sums. The pass is shared among
 * threads by chunks of rows. Several threads may read at once while no step waits, as after {@link #measureDispersion}.
 */
public final class Residuals {
    /** Odds are kept within this factor of even, so that no probability rounds to 0 or 1. */
    private static final double MAX_ODDS = 1e12;

    /** Even a teacher without noise is not followed more closely than this. */
    private static final double MIN_DISPERSION = 0.02;

    /** Newton's step overshoots where the model is confidently wrong, so no step moves log-odds further than this. */
    private static final double MAX_STEP = 1;

    /** A waiting step may hold a byte for each row. */
    private static final int MOST_WAITING = 16;

    @SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
    private record Step(RowCells cells, double[] factorOfCell) {}

    private record Range(int from, int to) {
        Range within(int start, int end) {
            return new Range(Math.max(from, start), Math.min(to, end));
        }
    }

    private record Spread(double observed, double expected) {}

    private final Folds folds;
    private final FoldPool pool;
    private final int heldOutStart;
    private final int heldOutEnd;
    private final List<Range> chunks;

    /** Odds, not log-odds: a step then costs one exponential a cell instead of one a row. */
    private final double[] odds;

    private final Derivatives derivatives;
    private final double prior;
    private final List<Step> waiting = new ArrayList<>();
    private boolean differentiated;
    private double dispersion = 1;

    /** Starts every row at the {@link #prior}. */
    public Residuals(Folds folds, int heldOutFold, FoldPool pool) {
        this.folds = folds;
        this.pool = pool;
        heldOutStart = folds.start(heldOutFold);
        heldOutEnd = folds.end(heldOutFold);
        odds = new double[folds.rows()];
        chunks = IntStream.iterate(0, from -> from < odds.length, from -> from + CHUNK_ROWS)
                .mapToObj(from -> new Range(from, Math.min(odds.length, from + CHUNK_ROWS)))
                .toList();
        derivatives = isLarge(folds) && WholeDerivatives.suit(folds)
                ? new WholeDerivatives(folds)
                : new FloatDerivatives(folds);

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

    /** Whether a table has more than one chunk of rows. Training then takes the short cuts in {@code docs/learner.md}. */
    public static boolean isLarge(Folds folds) {
        return folds.rows() > CHUNK_ROWS;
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
        waiting.clear();
        Arrays.fill(odds, StrictMath.exp(prior));
        differentiated = false;
        measureDispersion();
    }

    /** Puts every row at its own log-odds. */
    public void reset(double[] logOdds) {
        waiting.clear();
        Arrays.setAll(odds, row -> StrictMath.exp(logOdds[row]));
        differentiated = false;
    }

    /** Scales a step down, if need be, keeping its shape. */
    public static double[] limited(double[] step) {
        double largest = MAX_STEP;
        for (double value : step) {
            largest = Math.max(largest, Math.abs(value));
        }
        double[] limited = new double[step.length];
        for (int cell = 0; cell < step.length; cell++) {
            limited[cell] = step[cell] * (MAX_STEP / largest);
        }
        return limited;
    }

    /** Moves each row's log-odds by the step of its cell. */
    public void add(RowCells cells, double[] stepOfCell) {
        if (waiting.size() == MOST_WAITING) {
            settle();
        }
        double[] factor = new double[stepOfCell.length];
        for (int cell = 0; cell < factor.length; cell++) {
            factor[cell] = StrictMath.exp(stepOfCell[cell]);
        }
        waiting.add(new Step(cells, factor));
        differentiated = false;
    }

    /** Takes the steps that wait. */
    void settle() {
        if (!differentiated) {
            histograms(List.of());
        }
    }

    public GradientHistogram histogram(RowCells cells) {
        return histograms(List.of(cells)).get(0);
    }

    /** Of several tables, in one pass over the rows. */
    public List<GradientHistogram> histograms(List<? extends RowCells> tables) {
        List<List<GradientHistogram>> byChunk = pool.map(chunks, chunk -> pass(chunk, tables));
        if (!differentiated) {
            waiting.clear();
            differentiated = true;
        }
        List<GradientHistogram> histograms = byChunk.get(0);
        for (List<GradientHistogram> ofChunk : byChunk.subList(1, byChunk.size())) {
            for (int index = 0; index < histograms.size(); index++) {
                histograms.get(index).add(ofChunk.get(index));
            }
        }
        return histograms;
    }

    private List<GradientHistogram> pass(Range chunk, List<? extends RowCells> tables) {
        List<GradientHistogram> histograms = new ArrayList<>();
        for (RowCells table : tables) {
            histograms.add(new GradientHistogram(table.cells()));
        }
        for (int from = chunk.from, to; from < chunk.to; from = to) {
            // A block is all held out, or all trained on.
            int edge = from < heldOutStart ? heldOutStart : from < heldOutEnd ? heldOutEnd : chunk.to;
            to = Math.min(from + BLOCK_ROWS, Math.min(edge, chunk.to));
            for (Step step : waiting) {
                step.cells.around(from).multiply(odds, step.factorOfCell, from, to);
            }
            if (from < heldOutStart || from >= heldOutEnd) {
                if (!differentiated) {
                    derivatives.set(odds, from, to);
                }
                for (int index = 0; index < tables.size(); index++) {
                    derivatives.addTo(histograms.get(index), tables.get(index).around(from), from, to);
                }
            }
        }
        return histograms;
    }

    /** Over the rows listed in {@code rows[from..to)}. */
    public GradientHistogram histogram(RowBins bins, int[] rows, int from, int to) {
        settle();
        GradientHistogram histogram = new GradientHistogram(bins.cells());
        for (int index = from; index < to; index++) {
            int row = rows[index];
            histogram.add(bins.at(row), derivatives.gradient(row), derivatives.hessian(row));
        }
        return histogram;
    }

    /**
     * Draws a sample of the training rows. There is none if the table is small, or its derivatives are no whole numbers.
     *
     * @param wanted about the most rows to take
     * @param offset gives a random number from 0 up to 1
     */
    public Optional<GradientSample> sample(int wanted, DoubleSupplier offset) {
        settle();
        return derivatives instanceof WholeDerivatives whole
                ? Optional.of(new GradientSample(whole, rows(), wanted, offset.getAsDouble()))
                : Optional.empty();
    }

    /**
     * The gain that chance gives one direction, on average: about 1 for unweighted outcomes, and far less for a teacher's
     * probabilities, which can therefore be followed more closely.
     */
    public double dispersion() {
        return dispersion;
    }

    public void measureDispersion() {
        settle();
        double observed = 0;
        double expected = 0;
        for (Spread spread : pool.map(chunks, this::spread)) {
            observed += spread.observed;
            expected += spread.expected;
        }
        dispersion = Math.max(MIN_DISPERSION, observed / expected);
    }

    private Spread spread(Range chunk) {
        double observed = chunk.from == 0 ? 1 : 0;
        double expected = observed;
        for (int row = chunk.from; row < chunk.to; row++) {
            if (trainsOn(row)) {
                // Copies err together, and the cases of an aggregated row each on their own.
                observed += derivatives.gradient(row) * derivatives.gradient(row) / folds.cases()[row];
                expected += derivatives.hessian(row);
            }
        }
        return new Spread(observed, expected);
    }

    /** The weighted cross-entropy of the held-out rows. */
    public double heldOutLoss() {
        settle();
        return pool.map(chunks, chunk -> loss(chunk.within(heldOutStart, heldOutEnd))).stream()
                .reduce(0.0, Double::sum);
    }

    private double loss(Range rows) {
        double loss = 0;
        for (int row = rows.from; row < rows.to; row++) {
            double bad = folds.target()[row];
            double oddsOfRow = bounded(row);
            double rowLoss = log(1 + oddsOfRow) - (bad > 0 ? bad * log(oddsOfRow) : 0);
            loss += folds.weights()[row] * rowLoss;
        }
        return loss;
    }

    public double[] heldOutLogOdds() {
        settle();
        double[] logOdds = new double[heldOutEnd - heldOutStart];
        for (int index = 0; index < logOdds.length; index++) {
            logOdds[index] = log(bounded(heldOutStart + index));
        }
        return logOdds;
    }

    private double log(double value) {
        return isLarge(folds) ? QuickLogarithm.of(value) : StrictMath.log(value);
    }

    private double bounded(int row) {
        return odds[row] < 1 / MAX_ODDS ? 1 / MAX_ODDS : odds[row] > MAX_ODDS ? MAX_ODDS : odds[row];
    }
}
