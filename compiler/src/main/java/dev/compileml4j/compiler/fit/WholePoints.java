package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.learn.LearnedModel;
import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.Quadrant;
import dev.compileml4j.model.RangeAdjustment;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.spec.Rounding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Rounds each entry of a model's tables, and its base, to whole points. The model stays in log-odds. */
record WholePoints(PointsLine line, CompileInputs inputs) {
    private static final int SAMPLED_ROWS = 20_000;

    AdditiveModel round(LearnedModel learned) {
        AdditiveModel exact = learned.model();
        double base = exact.base();
        List<MainEffect> mains = new ArrayList<>();
        for (MainEffect effect : exact.mains()) {
            double atBaseline = effect.valueAt(learned.features().baseline().get(mains.size()));
            base += atBaseline;
            mains.add(round(effect, atBaseline));
        }
        List<PairEffect> pairs = exact.pairs().stream()
                .map(this::round)
                .filter(pair -> !pair.quadrants().isEmpty())
                .toList();
        List<RangeAdjustment> adjustments = exact.adjustments().stream()
                .map(one -> new RangeAdjustment(one.feature(), one.above(), one.upTo(), round(one.value())))
                .filter(one -> one.value() != 0)
                .toList();
        AdditiveModel rounded = new AdditiveModel(base, mains, pairs, exact.deepTrees(), adjustments);
        double unbiased = base + meanLoss(learned, rounded);
        double basePoints = line.points(unbiased);
        double whole = unbiased + (basePoints - Rounding.rha(basePoints)) / line.pointsPerLogOdds();
        return new AdditiveModel(whole, mains, pairs, exact.deepTrees(), adjustments);
    }

    /** Neighbours that come out equal are one line, unless the modeller drew the cut between them. */
    private MainEffect round(MainEffect effect, double atBaseline) {
        double[] values = IntStream.range(0, effect.bins())
                .mapToDouble(bin -> round(effect.value(bin) - atBaseline))
                .toArray();
        MainEffect rounded = new MainEffect(effect.column(), effect.cuts(), values, effect.direction());
        return inputs.design().column(effect.column()).hasOwnBins() ? rounded : rounded.withoutIdleCuts();
    }

    private PairEffect round(PairEffect pair) {
        List<Quadrant> quadrants = pair.quadrants().stream()
                .map(one -> new Quadrant(one.first(), one.second(), round(one.value())))
                .filter(one -> one.value() != 0)
                .toList();
        return new PairEffect(pair.first(), pair.second(), quadrants);
    }

    private double round(double logOdds) {
        return Rounding.rha(logOdds * line.pointsPerLogOdds()) / line.pointsPerLogOdds();
    }

    /** What the rounding takes from the average row. The base gives it back, or the errors could add up to a bias. */
    private double meanLoss(LearnedModel learned, AdditiveModel rounded) {
        TreeEnsemble before = learned.trees();
        TreeEnsemble after = Lowering.toTrees(rounded, learned.depth());
        FeatureRows rows = new FeatureRows(inputs.table(), learned.features());

        List<Double> baseline = learned.features().baseline();
        double[] weights = inputs.table().weights();
        int sample = Math.min(SAMPLED_ROWS, rows.size());
        double loss = 0;
        double weight = 0;
        for (long taken = 0; taken < sample; taken++) {
            int index = (int) (taken * rows.size() / sample);
            double[] row = rows.get(index);
            Arrays.setAll(row, feature -> Double.isNaN(row[feature]) ? baseline.get(feature) : row[feature]);
            loss += weights[index] * (before.predict(row) - after.predict(row));
            weight += weights[index];
        }
        return weight > 0 ? loss / weight : 0;
    }
}
