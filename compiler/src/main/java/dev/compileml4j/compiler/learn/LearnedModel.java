package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.spec.Features;

/**
 * What training found.
 *
 * @param features with an input for each column of the data, in its order, and under the baseline policy
 * @param model in log-odds of a bad outcome
 * @param depth that of the trees for which the model was simplified
 * @param outOfFoldLogOdds by training row, from a model and category codes that were fitted without that row
 */
@SuppressWarnings("ArrayRecordComponent") // Results are never compared.
public record LearnedModel(Features features, AdditiveModel model, int depth, double[] outOfFoldLogOdds) {
    public TreeEnsemble trees() {
        return Lowering.toTrees(model, depth);
    }
}
