package dev.compileml4j.compiler;

import dev.compileml4j.compiler.learn.Yardsticks;
import dev.compileml4j.model.provenance.UnusedColumn;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Model;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * An integer model and its features, before it has bands and a calibration.
 *
 * @param account a sentence on where the model came from, and why by that route
 * @param features under the baseline policy, so that training rows with gaps can be scored
 * @param outOfFoldLogOdds by training row, from models fitted without it; absent when nothing was trained
 * @param comparison Gini coefficients against the outcomes, or against the teacher where there are none
 */
record FittedModel(
        Origin origin,
        String account,
        Features features,
        Model model,
        LatentMap map,
        Optional<double[]> outOfFoldLogOdds,
        Optional<Yardsticks> comparison,
        List<UnusedColumn> unused) {

    enum Origin {
        TRAINED,
        DIRECT,
        DISTILLED;

        String spelling() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
