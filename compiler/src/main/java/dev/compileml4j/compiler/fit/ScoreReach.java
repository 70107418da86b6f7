package dev.compileml4j.compiler.fit;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.RangeAdjustment;
import dev.compileml4j.model.trees.DecisionTree;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Bounds on a model's score over every possible record: the sums of each table's least and greatest entries. */
record ScoreReach(double least, double greatest) {
    static ScoreReach of(AdditiveModel model) {
        ScoreReach reach = new ScoreReach(model.base(), model.base());
        for (MainEffect effect : model.mains()) {
            reach = reach.plusOneOf(IntStream.range(0, effect.bins()).mapToDouble(effect::value));
        }
        for (PairEffect pair : model.pairs()) {
            reach = reach.plusOneOf(Arrays.stream(pair.grid()).flatMapToDouble(Arrays::stream));
        }
        for (DecisionTree tree : model.deepTrees()) {
            reach = reach.plusOneOf(tree.leaves());
        }
        for (RangeAdjustment adjustment : model.adjustments()) {
            reach = reach.plusOneOf(DoubleStream.of(0, adjustment.value()));
        }
        return reach;
    }

    private ScoreReach plusOneOf(DoubleStream entries) {
        DoubleSummaryStatistics range = entries.summaryStatistics();
        return new ScoreReach(least + range.getMin(), greatest + range.getMax());
    }
}
