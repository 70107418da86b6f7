package dev.compileml4j.compiler.fit;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.UnusedColumn;
import dev.compileml4j.model.provenance.YardstickGinis;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Model;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An integer model and its features, before it has bands and a calibration.
 *
 * @param account a sentence on where the model came from, and why by that route
 * @param features under the baseline policy, so that training rows with gaps can be scored
 * @param outOfFoldLogOdds by training row, from models fitted without it; absent when nothing was trained
 * @param outOfTimeLogOdds the same from models fitted without the latest period, if the table has one
 * @param yardsticks Gini coefficients against the outcomes, or against the teacher where there are none
 */
public record FittedModel(
        ModelOrigin origin,
        String account,
        Features features,
        Model model,
        LatentMap map,
        Optional<double[]> outOfFoldLogOdds,
        Optional<double[]> outOfTimeLogOdds,
        Optional<YardstickGinis> yardsticks,
        List<UnusedColumn> unused) {
    public FittedModel withFeatures(Features others) {
        return new FittedModel(
                origin, account, others, model, map, outOfFoldLogOdds, outOfTimeLogOdds, yardsticks, unused);
    }

    FittedModel withModel(Model other) {
        return new FittedModel(
                origin, account, features, other, map, outOfFoldLogOdds, outOfTimeLogOdds, yardsticks, unused);
    }

    FittedModel withAccount(String other) {
        return new FittedModel(
                origin, other, features, model, map, outOfFoldLogOdds, outOfTimeLogOdds, yardsticks, unused);
    }

    /** The least content that scores as a model does. It is never sealed. */
    static ArtifactContent draft(Model model, Features features) {
        long scale = model.microScale() / LatentMap.MICRO_PER_POINT;
        Bands oneBand = new Bands(List.of(0L, scale), List.of("all"));
        return new ArtifactContent(scale, model, Optional.empty(), oneBand, features, Map.of(), 1, Json.object());
    }
}
