package dev.compileml4j.compiler;

import dev.compileml4j.compiler.fit.CalibratedModel;
import dev.compileml4j.compiler.fit.Distillation;
import dev.compileml4j.compiler.fit.FittedModel;
import dev.compileml4j.compiler.fit.TreeTraining;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.recipe.DesignCheck;
import dev.compileml4j.compiler.recipe.RecipeLines;
import dev.compileml4j.compiler.recipe.StatedWording;
import dev.compileml4j.compiler.table.LoadResources;
import dev.compileml4j.compiler.table.ProtectedNames;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.notice.WordingGaps;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.sample.ColumnStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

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
        try (ColumnStore store = ColumnStore.open()) {
            return CompileException.thrownBy(() -> run(table, options, store));
        }
    }

    private static Compilation run(TableSource table, CompileOptions options, ColumnStore store) {
        List<Problem> warnings = new ArrayList<>();
        CompileInputs inputs = read(table, options, store, options.model.isEmpty(), warning -> {
            warnings.add(warning);
            options.listener.warning(warning);
        });
        FittedModel fitted = fit(inputs, options);
        CalibratedModel calibrated = calibrate(inputs, fitted, options);
        BandedModel banded = BandedModel.of(calibrated, options.bands, options);
        Artifact artifact = Artifacts.seal(banded.content());
        warnAboutProtectedNames(banded.content().features(), options.columns.include(), inputs.warnings());
        warnAboutExplanations(banded.content(), inputs.warnings());
        warnAboutWording(banded.content(), inputs.warnings());
        CompileFigures figures = CompileFigures.of(banded);
        return new Compilation(artifact, warnings, figures, CompileSummary.of(banded, figures, artifact.hash()));
    }

    /**
     * Compiles the table under every combination in the grid, in place of the options' own, and reports on
     * each. A model is always distilled. The table is read once.
     *
     * @throws dev.compileml4j.data.SettingException if the options fix the bands or ask for direct mode
     */
    public static List<SweepResult> sweep(TableSource table, CompileOptions options, SweepGrid grid) {
        OptionRules.checkSweep(options, grid);
        try (ColumnStore store = ColumnStore.open()) {
            return CompileException.thrownBy(() -> Sweep.run(
                    read(table, options, store, true, options.listener::warning)
                            .withSourcesMissingCodes()
                            .inheritingDirections(),
                    options,
                    grid));
        }
    }

    /** The table can be used for as long as the store is open. */
    static CompileInputs read(
            TableSource table, CompileOptions options, ColumnStore store, Consumer<Problem> warnings) {
        return read(table, options, store, false, warnings);
    }

    private static CompileInputs read(
            TableSource table,
            CompileOptions options,
            ColumnStore store,
            boolean forTraining,
            Consumer<Problem> warnings) {
        RecipeLines lines = options.choices.lines();
        CompileInputs inputs = lines.locating(() -> CompileInputs.read(
                table,
                options.columns,
                options.model,
                options.modelReading,
                options.reasons,
                new LoadResources(store, options.trees.threads(), options.trees.progress(), forTraining),
                warnings));
        return RegressorReading.apply(inputs.withDesign(DesignCheck.fitted(inputs, lines)), options);
    }

    /** The wording comes in here, since which sentence is the adverse one depends on the fitted effect. */
    static CalibratedModel calibrate(CompileInputs inputs, FittedModel fitted, CompileOptions options) {
        StatedWording wording =
                new StatedWording(options.choices.stated(options.columns, inputs.design()), options.choices.lines());
        Features named = wording.named(fitted.features());
        return CalibratedModel.of(
                inputs,
                fitted.withFeatures(named),
                wording.reasons(inputs.reasons(), inputs.scorecardReasons(), named, fitted.model(), inputs.warnings()),
                options.trees.binning().rejectMissing());
    }

    private static FittedModel fit(CompileInputs inputs, CompileOptions options) {
        if (inputs.source().isPresent()) {
            return new ImportRoute(inputs, options, inputs.source().get()).fit();
        }
        return options.columns
                .teacher()
                .map(column -> Distillation.ofColumn(
                        inputs,
                        options.trees,
                        "Distilled from the predictions in column " + Records.quote(column) + ".",
                        options.statesBaselineForGaps))
                .orElseGet(() -> new TreeTraining(inputs).fit(options.trees, true, "Trained on the outcomes."));
    }

    private static void warnAboutProtectedNames(Features features, List<String> confirmed, Consumer<Problem> warnings) {
        features.inputs().stream()
                .map(Input::column)
                .filter(column -> !DesignRules.lists(confirmed, column))
                .forEach(column -> ProtectedNames.warning(column).ifPresent(warnings));
    }

    private static void warnAboutExplanations(ArtifactContent content, Consumer<Problem> warnings) {
        if (!content.model().exactAttribution()) {
            warnings.accept(CompileCode.INEXACT_REASONS.of(
                    "Trees of depth " + content.model().depth() + " are not explained exactly: each"
                            + " decision has a residual, and the artifact records that. Depth 2 leaves none."));
        }
    }

    private static void warnAboutWording(ArtifactContent content, Consumer<Problem> warnings) {
        Set<String> bare = Set.copyOf(content.uncoveredFeatures());
        List<String> uncovered = content.features().inputs().stream()
                .filter(input -> bare.contains(content.features().names().get(input.feature())))
                .map(Input::column)
                .toList();
        Sentence remedy = Sentence.of(" Get a dictionary to fill in from ")
                .then(Setting.REASONS_TEMPLATE)
                .then(".");
        if (!uncovered.isEmpty()) {
            warnings.accept(CompileCode.REASONS_MISSING.of(
                    Sentence.of("Reason coverage is " + (int) (100 * content.reasonCoverage())
                                    + "%. These columns have no entry in a reason dictionary (")
                            .then(Setting.REASONS)
                            .then("), so their generic messages are not fit for a customer's notice: "
                                    + String.join(", ", uncovered) + ".")
                            .then(remedy)));
        }
        if (uncovered.size() == content.features().inputs().size()) {
            return;
        }
        List<String> partly = WordingGaps.of(content).gaps().stream()
                .filter(gap -> !uncovered.contains(gap.column()))
                .map(WordingGaps.Gap::describe)
                .toList();
        if (!partly.isEmpty()) {
            warnings.accept(CompileCode.REASONS_MISSING.of(
                    Sentence.of("These columns have an entry, but lack sentences that a customer's notice needs: "
                                    + String.join(", ", partly) + ".")
                            .then(remedy)));
        }
    }
}
