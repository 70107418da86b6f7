package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Gives the gaps and special codes that the modeller made neutral or worst their exact values, once all else is final. */
record GapRules(Folds folds, AdditiveFit fit) {
    AdditiveModel applyTo(AdditiveModel model) {
        FeatureAxes features = fit.features();
        List<MainEffect> mains = new ArrayList<>(model.mains());
        for (ColumnTable table : fit.mains()) {
            for (CellAxis flag : table.flags()) {
                int bin = flag.feature().flagBin();
                int index = features.indexOf(flag);
                if (table.plan().followsRule(bin) && mains.get(index).bins() > 1) {
                    CellAxis axis = table.axis();
                    Effect effect = new Effect(model, features.indexOf(axis), axis.cutAbove(axis.cellOfBin(bin)));
                    double rise = table.plan().treatment(bin) == Treatment.Rule.WORST
                            ? worst(effect, table)
                            : mean(effect, axis, features);
                    mains.set(index, new MainEffect(table.plan().name(), flag.cuts(), new double[] {0, rise}, 0));
                }
            }
        }
        return model.withMains(mains);
    }

    /** What one feature adds over its baseline, which is where a gap is imputed. */
    private record Effect(AdditiveModel model, int feature, double baseline) {
        double alone(double value) {
            MainEffect main = model.mains().get(feature);
            return main.valueAt(value) - main.valueAt(baseline);
        }

        List<PairEffect> pairs() {
            return model.pairs().stream()
                    .filter(pair -> pair.first() == feature || pair.second() == feature)
                    .toList();
        }

        double inPair(PairEffect pair, double value, double partner) {
            return pair.first() == feature
                    ? pair.valueAt(value, partner) - pair.valueAt(baseline, partner)
                    : pair.valueAt(partner, value) - pair.valueAt(partner, baseline);
        }
    }

    /** Such a column is in no pair. */
    private static double worst(Effect effect, ColumnTable table) {
        CellAxis axis = table.axis();
        // "Other" without evidence is given an average score later.
        int bins = table.column() instanceof CategoryBins labels && labels.otherLacksEvidence()
                ? labels.labels()
                : table.column().valueBins();
        return IntStream.range(0, bins)
                .mapToDouble(bin -> effect.alone(axis.cutAbove(axis.cellOfBin(bin))))
                .reduce(0, Math::max);
    }

    /** Over the training rows that have an ordinary value. */
    private double mean(Effect effect, CellAxis axis, FeatureAxes features) {
        List<PairEffect> pairs = effect.pairs();
        double sum = 0;
        double weight = 0;
        for (int row = 0; row < folds.rows(); row++) {
            if (axis.column().binOfRow().at(row) < axis.column().valueBins()) {
                double rise = effect.alone(axis.valueOfRow(row));
                for (PairEffect pair : pairs) {
                    CellAxis partner =
                            features.all().get(pair.first() == effect.feature ? pair.second() : pair.first());
                    rise += effect.inPair(pair, axis.valueOfRow(row), partner.valueOfRow(row));
                }
                sum += folds.weights()[row] * rise;
                weight += folds.weights()[row];
            }
        }
        return weight > 0 ? sum / weight : 0;
    }
}
