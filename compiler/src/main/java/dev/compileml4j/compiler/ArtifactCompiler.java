package dev.compileml4j.compiler;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Turns a table of past cases, or a trained model, into a decision artifact.
 *
 * <pre>{@code
 * CompileOptions options = CompileOptions.builder().outcomeColumn("status").ignore(List.of("loan_id")).build();
 * Compilation compiled = ArtifactCompiler.compile(TableSource.of(Path.of("loans.csv")), options);
 * compiled.artifact().save(Path.of("decision.json"));
 * }</pre>
 *
 * The same data and options give the same hash, whatever the threads, JDK, locale or time.
 */
public final class ArtifactCompiler {
    private ArtifactCompiler() {}

    /**
     * Trains or imports trees, then quantizes, calibrates, bands and seals them.
     *
     * @throws dev.compileml4j.data.TableException if the table cannot be read, with a problem for each column at fault
     * @throws CompileException if the data, the model or the reason dictionary cannot be compiled
     */
    public static Compilation compile(TableSource table, CompileOptions options) {
        return CompileException.thrownBy(() -> run(table, options));
    }

    private static Compilation run(TableSource table, CompileOptions options) {
        List<Problem> warnings = new ArrayList<>();
        Job job = Job.read(table, options, warning -> {
            warnings.add(warning);
            options.listener.warning(warning);
        });
        Findings findings = new Assembly(job, fit(job)).band(new BandPlan(options, BandPlan.requested(options)));
        warnAboutExplanations(findings.content(), job);
        Artifact artifact = Provenance.seal(job, findings);
        return new Compilation(artifact, warnings, Summary.of(findings, artifact.hash()));
    }

    /**
     * Compiles the table under every combination in the grid, in place of the options' own, and reports on
     * each. A model is always distilled. The table is read once.
     *
     * @throws dev.compileml4j.data.SettingException if the options fix the bands or ask for direct mode
     */
    public static List<SweepResult> sweep(TableSource table, CompileOptions options, SweepGrid grid) {
        OptionRules.checkSweep(options);
        return CompileException.thrownBy(() -> Sweep.run(Job.read(table, options, options.listener::warning), grid));
    }

    private static FittedModel fit(Job job) {
        CompileOptions options = job.options();
        if (job.source().isPresent()) {
            return new ImportRoute(job, job.source().get()).fit();
        }
        String account = options.teacherColumn
                .map(column -> "Distilled from the predictions in column " + Records.quote(column) + ".")
                .orElse("Trained on the outcomes.");
        return new Training(job).fit(options.trees, options.depth, true, account);
    }

    private static void warnAboutExplanations(ArtifactContent content, Job job) {
        if (!content.model().exactAttribution()) {
            job.warnings()
                    .accept(CompileCode.INEXACT_REASONS.of(
                            "Trees of depth " + content.model().depth() + " are not explained exactly: each"
                                    + " decision has a residual, and the artifact records that. Depth 2 leaves none."));
        }
        Features features = content.features();
        Map<String, String> columnOfFeature = features.inputs().stream()
                .collect(Collectors.toMap(input -> features.names().get(input.feature()), Input::column));
        List<String> uncovered = content.uncoveredFeatures().stream()
                .map(feature -> columnOfFeature.getOrDefault(feature, feature))
                .toList();
        if (!uncovered.isEmpty()) {
            job.warnings()
                    .accept(CompileCode.REASONS_MISSING.of(
                            Sentence.of("Reason coverage is " + (int) (100 * content.reasonCoverage())
                                            + "%. These features have no entry in a reason dictionary (")
                                    .then(Setting.REASONS)
                                    .then("), so their generic messages are not fit for a customer's notice: "
                                            + String.join(", ", uncovered) + ".")));
        }
    }
}
