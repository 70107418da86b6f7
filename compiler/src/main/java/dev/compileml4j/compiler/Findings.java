package dev.compileml4j.compiler;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.ranking.Discrimination;
import java.util.List;
import java.util.Optional;

/**
 * A finished artifact but for its metadata, and what was measured on the way.
 *
 * @param inSample of the artifact's own scores of the training rows; absent without outcomes
 * @param outOfSample of the out-of-fold scores; absent without outcomes, or when nothing was trained
 */
record Findings(
        TrainingTable table,
        FittedModel fitted,
        ArtifactContent content,
        BandPlan plan,
        List<BandRow> bands,
        double giniLostToBands,
        Optional<Discrimination> inSample,
        Optional<Discrimination> outOfSample,
        List<FeatureProfile> features) {}
