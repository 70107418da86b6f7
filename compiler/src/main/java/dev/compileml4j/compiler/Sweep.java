package dev.compileml4j.compiler;

import dev.compileml4j.compiler.learn.Yardsticks;
import dev.compileml4j.stats.ranking.Discrimination;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Compiles one table under each combination of trees, depth and band count. The teacher is trained only once. */
final class Sweep {
    record Result(
            int maxTrees,
            int depth,
            int maxBands,
            int trees,
            int bands,
            double gini,
            double retention,
            double giniLostToBands,
            boolean exactAttribution,
            long bytes)
            implements SweepResult {}

    private Sweep() {}

    static List<SweepResult> run(Job job, SweepGrid grid) {
        // Fewer bands than asked for, and the like, show in the table; as warnings they would repeat for each row.
        Job quiet = job.withWarnings(warning -> {});
        Training training = new Training(job);
        List<SweepResult> results = new ArrayList<>();
        double teacherGini = Double.NaN;
        for (int maxTrees : grid.trees) {
            for (int depth : grid.depths) {
                FittedModel fitted = training.fit(maxTrees, depth, results.isEmpty(), "");
                teacherGini = fitted.comparison().map(Yardsticks::teacherGini).orElse(teacherGini);
                Assembly assembly = new Assembly(quiet, fitted);
                for (int maxBands : grid.bands) {
                    Findings findings = assembly.band(new BandPlan(job.options(), maxBands));
                    double gini = findings.outOfSample()
                            .map(Discrimination::gini)
                            .orElseGet(() -> fitted.comparison().orElseThrow().modelGini());
                    results.add(new Result(
                            maxTrees,
                            depth,
                            maxBands,
                            fitted.model().trees().size(),
                            findings.bands().size(),
                            gini,
                            new Yardsticks(gini, teacherGini, Double.NaN).retention(),
                            findings.giniLostToBands(),
                            fitted.model().exactAttribution(),
                            Provenance.seal(job, findings).toJson().getBytes(StandardCharsets.UTF_8).length));
                }
            }
        }
        return results;
    }
}
