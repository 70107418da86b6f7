package dev.compileml4j.stats.yardstick;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.sample.Folds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A column of categories, as predictors that cannot learn its labels by heart. */
final class LabelledRows {
    /** A label with a smaller share of the cases is known only by its cross-fitted bad rate. */
    private static final double COMMON_SHARE = 0.01;

    private static final int RATE_RANGES = 32;

    /** Standard errors by which the labels' rates must differ more than chance explains. */
    private static final double LEAST_EXCESS = 1.5;

    private final Folds folds;
    private final int[] labelOfRow;
    private final int labels;
    private final Predictor common;
    private final boolean manyRare;

    /** The key is that of a row of the source data, and tells the labels apart. A gap is a label too. */
    LabelledRows(Folds folds, IntFunction<Object> key) {
        this.folds = folds;
        Map<Object, Integer> indexes = new HashMap<>();
        labelOfRow = new int[folds.rows()];
        for (int row = 0; row < labelOfRow.length; row++) {
            labelOfRow[row] = indexes.computeIfAbsent(key.apply(folds.sourceRow(row)), unused -> indexes.size());
        }
        labels = indexes.size();
        double[] cases = new double[labels];
        double all = 0;
        for (int row = 0; row < labelOfRow.length; row++) {
            cases[labelOfRow[row]] += folds.cases()[row];
            all += folds.cases()[row];
        }
        double least = Math.max(Predictor.FEWEST_CASES, COMMON_SHARE * all);
        int[] binOfLabel = new int[labels];
        int bins = 1;
        for (int label = 0; label < labels; label++) {
            binOfLabel[label] = cases[label] >= least ? bins++ : 0;
        }
        common = new Predictor(RowBins.of(labelOfRow.length, bins, row -> binOfLabel[labelOfRow[row]]), false);
        manyRare = labels - (bins - 1) > 1;
    }

    /** The common labels as they are, with the rest pooled; and the bad rates of the rest, if they truly differ. */
    List<Predictor> predictors(Residuals atPrior) {
        return Stream.concat(Stream.of(common), rareRates(atPrior).stream()).toList();
    }

    /** A row's rate comes from the training rows of the other folds, so that its own outcome has no part in it. */
    private Optional<Predictor> rareRates(Residuals atPrior) {
        if (!manyRare) {
            return Optional.empty();
        }
        GradientHistogram all = excessBads(atPrior, Folds.NONE);
        double variance = varianceBetweenLabels(all, atPrior.dispersion());
        if (variance == 0) {
            return Optional.empty();
        }
        double[] rates = new double[folds.rows()];
        for (int fold : Folds.HELD_OUT) {
            GradientHistogram others = excessBads(atPrior, fold);
            for (int row = folds.start(fold); row < folds.end(fold); row++) {
                GradientSums label = others.at(labelOfRow[row]);
                rates[row] = isRare(row)
                        ? label.gradient() / (label.hessian() + atPrior.dispersion() / variance)
                        : Double.NaN;
            }
        }
        return Optional.of(Predictor.ranges(rates, folds, RATE_RANGES));
    }

    /** By rare label, its bads beyond the rate of all rare labels, and their variance. */
    private GradientHistogram excessBads(Residuals atPrior, int withoutFold) {
        int[] rows = IntStream.range(0, folds.rows())
                .filter(row -> row < folds.start(withoutFold) || row >= folds.end(withoutFold))
                .filter(row -> isRare(row) && atPrior.trainsOn(row))
                .toArray();
        double bad = 0;
        double weight = 0;
        for (int row : rows) {
            bad += folds.weights()[row] * folds.target()[row];
            weight += folds.weights()[row];
        }
        double rate = bad / weight;
        GradientHistogram byLabel = new GradientHistogram(labels);
        for (int row : rows) {
            double own = folds.weights()[row];
            byLabel.add(labelOfRow[row], own * (folds.target()[row] - rate), own * rate * (1 - rate));
        }
        return byLabel;
    }

    /** The moment estimate of the variance of the labels' true log-odds, or 0 if chance could explain it. */
    private static double varianceBetweenLabels(GradientHistogram byLabel, double dispersion) {
        double excess = 0;
        double information = 0;
        for (int label = 0; label < byLabel.cells(); label++) {
            excess += byLabel.gradient(label) * byLabel.gradient(label) - dispersion * byLabel.hessian(label);
            information += byLabel.hessian(label) * byLabel.hessian(label);
        }
        return excess > LEAST_EXCESS * dispersion * Math.sqrt(2 * information) ? excess / information : 0;
    }

    private boolean isRare(int row) {
        return common.binOfRow().at(row) == 0;
    }
}
