package dev.compileml4j.runtime.tables;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Tree;
import java.util.List;

/**
 * A model regrouped around its baseline, in the same integers.
 *
 * <pre>
 * rawMicro     = baseMicro + Σ effect[j] + Σ interaction[i][j] + Σ deep trees
 * halfMicro[j] = 2 · effect[j] + Σ interaction[i][j] over the pairs with j  (+ the deep trees' share)
 * </pre>
 *
 * @param baseMicro the baseline row's score, without the deep trees
 * @param features one for each feature, in scoring order
 * @param pairs the pairs that interact, in feature order
 * @param deepTrees the trees deeper than 2, with the input precision folded into their thresholds
 */
public record ModelTables(long baseMicro, List<FeatureTable> features, List<PairTable> pairs, List<Tree> deepTrees) {
    public ModelTables {
        features = List.copyOf(features);
        pairs = List.copyOf(pairs);
        deepTrees = List.copyOf(deepTrees);
    }

    public static ModelTables of(ArtifactContent content) {
        return TreeMerger.merge(content.model(), content.features().baseline());
    }
}
