package dev.compileml4j.compiler;

import dev.compileml4j.compiler.fit.CalibratedModel;
import dev.compileml4j.compiler.fit.FittedModel;
import dev.compileml4j.compiler.fit.TreeTraining;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.model.provenance.YardstickGinis;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.ranking.RankingEstimate;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compiles one table under each combination of trees, depth and band count. The teacher is trained only once. */
final class Sweep {
    record Result(
            int maxTrees,
            int depth,
            int maxBands,
            int trees,
            int bands,
            double gini,
            double giniLower,
            double giniUpper,
            double retention,
            double giniLostToBands,
            boolean exactAttribution,
            long bytes)
            implements SweepResult {}

    private Sweep() {}

    static List<SweepResult> run(CompileInputs inputs, CompileOptions options, SweepGrid grid) {
        // Fewer bands than asked for, and the like, show in the table; as warnings they would repeat for each row.
        CompileInputs quiet = inputs.withWarnings(warning -> {});
        TreeTraining training = new TreeTraining(inputs);
        List<SweepResult> results = new ArrayList<>();
        Optional<YardstickGinis> yardsticks = Optional.empty();
        for (int maxTrees : grid.trees) {
            for (int depth : grid.depths) {
                FittedModel fitted = training.fit(options.trees.sized(maxTrees, depth), results.isEmpty(), "");
                yardsticks = yardsticks.or(fitted::yardsticks);
                CalibratedModel calibrated = ArtifactCompiler.calibrate(quiet, fitted, options);
                Interval gini = calibrated
                        .outOfSample()
                        .map(RankingEstimate::gini)
                        .orElseGet(() ->
                                new Interval(fitted.yardsticks().orElseThrow().model(), Double.NaN, Double.NaN));
                for (int maxBands : grid.bands) {
                    BandedModel banded = BandedModel.of(calibrated, options.bands.withMost(maxBands), options);
                    results.add(new Result(
                            maxTrees,
                            depth,
                            maxBands,
                            fitted.model().trees().size(),
                            banded.rows().labels().size(),
                            gini.value(),
                            gini.lower(),
                            gini.upper(),
                            yardsticks.orElseThrow().against(gini.value()).retention(),
                            banded.provenance().bands().giniLost(),
                            fitted.model().exactAttribution(),
                            Artifacts.seal(banded.content()).toJson().getBytes(StandardCharsets.UTF_8).length));
                }
            }
        }
        return results;
    }
}
