package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.Trend;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.RowCells;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A number's effect in one fit, as it was fitted without constraints, and what it would take to give it a simpler shape. */
final class FreeEffect {
    /** What to add to each cell of a table. */
    @SuppressWarnings("ArrayRecordComponent") // Corrections are never compared.
    record Correction(BoostedTable table, double[] change, double squares) {}

    private final NumberTable table;
    private final double[] weights;
    private final List<PairGrid> pairs;
    private final List<GradientHistogram> pairWeights;
    private final Trend monotone;

    FreeEffect(AdditiveFit fit, NumberTable table) {

        this.table = table;
        GradientHistogram byValueBin = table.byValueBin(fit.histogram(table));
        weights = IntStream.range(0, byValueBin.cells())
                .mapToDouble(byValueBin::hessian)
                .toArray();
        pairs = fit.pairs().stream()
                .filter(pair -> isOwn(pair.first()) || isOwn(pair.second()))
                .toList();
        pairWeights = pairs.stream().map(fit::histogram).toList();
        monotone = Stream.of(Trend.monotone(1), Trend.monotone(-1))
                .min(Comparator.comparingDouble(trend ->
                        ofWhole(trend).stream().mapToDouble(Correction::squares).sum()))
                .orElseThrow();
    }

    private boolean isOwn(CellAxis axis) {
        return axis.feature().equals(table.axis().feature());
    }

    /** The direction that is nearer to the effect, by this fit's own training rows. */
    Trend monotone() {
        return monotone;
    }

    Trend withOneTurn() {
        return Trend.withOneTurn(table.ordinaryValues(), weights);
    }

    void follow(Trend trend, boolean inPairsToo) {
        table.follow(trend, inPairsToo, weights);
    }

    void allowJagged() {
        table.allowJagged();
    }

    boolean isPaired() {
        return !pairs.isEmpty();
    }

    Correction ofMain(Trend trend) {
        double[] change = trend.correction(table.ordinaryValues(), weights);
        return new Correction(table, table.spread(change), Trend.squares(change, weights));
    }

    /** What the main effect and then each grid need, for their sum to follow the trend at every value of the partner. */
    List<Correction> ofWhole(Trend trend) {
        double[] main = table.ordinaryValues();
        Correction alone = ofMain(trend);
        Arrays.setAll(main, bin -> main[bin] + alone.change[bin]);
        Stream<Correction> ofGrids = IntStream.range(0, pairs.size())
                .mapToObj(index -> ofPair(pairs.get(index), pairWeights.get(index), main, trend));
        return Stream.concat(Stream.of(alone), ofGrids).toList();
    }

    private Correction ofPair(PairGrid pair, GradientHistogram cellWeights, double[] main, Trend trend) {
        boolean down = isOwn(pair.first());
        CellAxis own = down ? pair.first() : pair.second();
        double[] mainByCell = table.meansByCell(own, main);
        int columns = pair.second().cells();
        double[] change = new double[pair.values.length];
        double squares = 0;
        for (int line = 0; line < pair.values.length / own.cells(); line++) {
            int start = down ? line : line * columns;
            int stride = down ? columns : 1;
            double[] sum = new double[own.cells()];
            double[] weight = new double[own.cells()];
            for (int cell = 0; cell < sum.length; cell++) {
                sum[cell] = pair.values[start + cell * stride] + mainByCell[cell];
                weight[cell] = cellWeights.hessian(start + cell * stride);
            }
            double[] ofLine = trend.correction(sum, weight);
            squares += Trend.squares(ofLine, weight);
            for (int cell = 0; cell < sum.length; cell++) {
                change[start + cell * stride] = ofLine[cell];
            }
        }
        return new Correction(pair, change, squares);
    }

    /** What these corrections do to the log-odds of the rows from {@code start} up to {@code end}. */
    double[] changeOfRows(List<Correction> corrections, int start, int end) {
        double[] change = new double[end - start];
        for (Correction correction : corrections) {
            RowCells cellOfRow = correction.table.cellOfRow();
            for (int row = start; row < end; row++) {
                change[row - start] += correction.change[cellOfRow.around(row).at(row)];
            }
        }
        return change;
    }
}
