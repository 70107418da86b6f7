package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.learn.LearnedModel;
import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Model;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * A trained model on the artifact's scale, in integers.
 *
 * @param outOfFoldLogOdds by training row, in the log-odds that the map takes
 */
@SuppressWarnings("ArrayRecordComponent") // Models are never compared.
record ScaledModel(Model model, LatentMap map, double[] outOfFoldLogOdds) {
    static ScaledModel of(LearnedModel learned, CompileInputs inputs) {
        ModelDesign design = inputs.design();
        double[] outOfFold = learned.outOfFoldLogOdds();
        DoubleSummaryStatistics seen = Arrays.stream(outOfFold).summaryStatistics();
        if (design.points().isEmpty()) {
            return of(learned.trees(), LatentMap.covering(seen), outOfFold);
        }
        PointsLine line = PointsLine.fit(design.points().get(), outOfFold, inputs);
        if (!design.scorecard() && !design.fixesPoints()) {
            return of(learned.trees(), line.covering(seen), outOfFold);
        }
        // A clamped record's points would not be the sum of its lines, so there is room for every possible record.
        AdditiveModel model = design.scorecard() ? new WholePoints(line, inputs).round(learned) : learned.model();
        ScoreReach reach = ScoreReach.of(model);
        LatentMap map = line.between(line.points(reach.greatest()) - 1, line.points(reach.least()) + 1);
        return of(Lowering.toTrees(model, learned.depth()), map, outOfFold);
    }

    private static ScaledModel of(TreeEnsemble trees, LatentMap map, double[] outOfFoldLogOdds) {
        return new ScaledModel(map.quantize(trees, InputPrecision.FLOAT64), map, outOfFoldLogOdds);
    }
}
