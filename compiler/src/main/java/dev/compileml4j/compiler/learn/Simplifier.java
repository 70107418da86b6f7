package dev.compileml4j.compiler.learn;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a fit's fine tables into an additive model that needs few trees. Every tree has one price in loss, across all
 * tables: bins that do not earn it are merged, and the price rises until the trees fit the cap.
 */
final class Simplifier {
    /** In units of chi-square: low, because the tables are already shrunk, and a higher price costs accuracy. */
    private static final double LOWEST_PRICE = 0.03;

    /** On a card, a line must earn the reader's time too. */
    private static final double LOWEST_SCORECARD_PRICE = 0.5;

    /** No bin is worth this, so whatever is left at this price was set by hand. */
    private static final double HIGHEST_PRICE = 1e18;

    private static final int BISECTIONS = 8;

    private final AdditiveFit fit;
    private final FeatureAxes features;
    private final int depth;
    private final boolean scorecard;
    private final List<GradientHistogram> mainWeights;
    private final List<PairStrips> grids;

    private Simplifier(AdditiveFit fit, int depth, boolean scorecard) {
        this.scorecard = scorecard;
        this.fit = fit;
        this.features = fit.features();
        this.depth = depth;
        mainWeights = fit.mains().stream().map(fit::histogram).toList();
        grids = fit.pairs().stream().map(pair -> PairStrips.of(pair, fit)).toList();
    }

    static AdditiveModel simplify(AdditiveFit fit, int depth, int maxTrees, boolean scorecard) {
        Simplifier simplifier = new Simplifier(fit, depth, scorecard);
        double price = (scorecard ? LOWEST_SCORECARD_PRICE : LOWEST_PRICE)
                * fit.residuals().dispersion();
        double tooLow = price;
        AdditiveModel model = simplifier.at(price);
        while (Lowering.toTrees(model, depth).trees().size() > maxTrees) {
            if (price > HIGHEST_PRICE) {
                throw new SettingException(Sentence.of("The bins that are set by hand need more trees than ")
                        .then(Setting.TREES)
                        .then(" allows"));
            }
            tooLow = price;
            price *= 4;
            model = simplifier.at(price);
        }
        for (int step = 0; step < BISECTIONS && tooLow < price; step++) {
            double middle = Math.sqrt(tooLow * price);
            AdditiveModel candidate = simplifier.at(middle);
            if (Lowering.toTrees(candidate, depth).trees().size() > maxTrees) {
                tooLow = middle;
            } else {
                price = middle;
                model = candidate;
            }
        }
        return model;
    }

    private AdditiveModel at(double price) {
        MainTables mains = new MainTables(fit.mains(), mainWeights);
        List<PairEffect> pairs = new ArrayList<>();
        for (PairStrips grid : grids) {
            pairs.add(grid.simplified(price).toEffect(features, mains));
        }
        pairs.removeIf(pair -> pair.quadrants().isEmpty());
        return new AdditiveModel(
                fit.residuals().prior(), mains.simplified(price, depth, scorecard), pairs, List.of(), List.of());
    }
}
