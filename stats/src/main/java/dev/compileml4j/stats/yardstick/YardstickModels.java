package dev.compileml4j.stats.yardstick;

import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.binning.FoldedData;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Cross-validates the yardsticks on the folds that the seed deals, which are the learner's. The results do not depend on
 * the threads or on the order of the columns.
 */
public final class YardstickModels {
    private static final int NUMBER_RANGES = 255;

    private final FoldedData data;
    private final Folds folds;
    private final FoldPool pool;

    /** By the fold that is held out. */
    private final List<List<Predictor>> predictors;

    public YardstickModels(FoldedData data, FoldPool pool) {
        this.data = data;
        this.pool = pool;
        folds = data.folds();
        List<Residuals> atPrior = pool.map(Folds.HELD_OUT, fold -> new Residuals(folds, fold, pool));
        List<List<List<Predictor>>> byColumn = pool.mapColumns(
                data.data().columns().stream().sorted(Column.BY_NAME).toList(),
                folds.rows(),
                column -> atPrior.stream().map(maker(column)).toList());
        predictors = Folds.HELD_OUT.stream()
                .map(fold -> byColumn.stream()
                        .flatMap(byFold -> byFold.get(fold).stream())
                        .toList())
                .toList();
    }

    /** Each row's log-odds from a weight-of-evidence logistic model that was fitted on the other folds. */
    public double[] scorecardLogOdds() {
        return folds.restore(pool.map(
                Folds.HELD_OUT, fold -> ClassicScorecard.heldOutLogOdds(predictors.get(fold), folds, fold, pool)));
    }

    /**
     * Each row's log-odds from boosted trees that were fitted on the other folds.
     *
     * @param percentDone hears how far boosting has come
     */
    public double[] teacherLogOdds(IntConsumer percentDone) {
        List<BoostedTrees> fits = pool.map(
                Folds.HELD_OUT, fold -> new BoostedTrees(predictors.get(fold), folds, fold, data.seed(), pool));
        return folds.restore(BoostedTrees.boostInStep(fits, pool, percentDone));
    }

    private Function<Residuals, List<Predictor>> maker(Column column) {
        if (column instanceof Column.Labels text) {
            List<String> keys =
                    text.labels().stream().map(LabelRule.STANDARD::key).toList();
            int[] label = text.labelOfRow();
            return new LabelledRows(
                    folds, row -> label[row] == Column.Labels.MISSING ? Double.NaN : keys.get(label[row]))::predictors;
        }
        if (column instanceof Column.Codes codes) {
            double[] values = codes.values().toArray();
            return new LabelledRows(folds, row -> values[row] + 0.0)::predictors;
        }
        List<Predictor> fixed = ofNumbers((Column.Numbers) column);
        return unused -> fixed;
    }

    /** Special values count as gaps among the ranges, and a second predictor tells them apart. */
    private List<Predictor> ofNumbers(Column.Numbers column) {
        if (Residuals.isLarge(folds)) {
            // A large table has no room for bins of the yardsticks' own.
            return Predictor.sharing(data.fineBins(column, BinningRules.DEFAULT));
        }
        List<Double> codes = column.specialValues();
        double[] values = folds.arrange(column.values().toArray());
        if (codes.isEmpty()) {
            return List.of(Predictor.ranges(values, folds, NUMBER_RANGES));
        }
        RowBins codeOfRow = RowBins.of(values.length, codes.size() + 1, row -> codes.indexOf(values[row] + 0.0) + 1);
        for (int row = 0; row < values.length; row++) {
            values[row] = codeOfRow.at(row) > 0 ? Double.NaN : values[row];
        }
        return List.of(Predictor.ranges(values, folds, NUMBER_RANGES), new Predictor(codeOfRow, false));
    }
}
