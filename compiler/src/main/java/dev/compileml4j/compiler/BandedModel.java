package dev.compileml4j.compiler;

import dev.compileml4j.compiler.bands.BandSearch.Banding;
import dev.compileml4j.compiler.bands.BandTable;
import dev.compileml4j.compiler.bands.ScoreHistogram;
import dev.compileml4j.compiler.fit.CalibratedModel;
import dev.compileml4j.compiler.fit.FeatureProfile;
import dev.compileml4j.compiler.fit.FittedModel;
import dev.compileml4j.compiler.fit.PopulationRecord;
import dev.compileml4j.compiler.fit.RefusedGaps;
import dev.compileml4j.compiler.fit.TrainingEvidence;
import dev.compileml4j.compiler.input.ColumnOptions;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.learn.TreeOptions;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Problem;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.stated.ModelReadingJson;
import dev.compileml4j.model.notice.OwnWording;
import dev.compileml4j.model.provenance.GradeRecord;
import dev.compileml4j.model.provenance.NumberSpreadJson;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.model.provenance.ProvenanceWriter;
import dev.compileml4j.model.provenance.StatedRecipeJson;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.sample.FoldPool;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A finished artifact that is not yet sealed.
 *
 * @param rows the training rows in its bands
 */
record BandedModel(CalibratedModel calibrated, ArtifactContent content, Provenance provenance, BandTable rows) {
    static BandedModel of(CalibratedModel calibrated, BandOptions bands, CompileOptions options) {
        Consumer<Problem> warnings = calibrated.inputs().warnings();
        ScoreHistogram population = calibrated.population();
        Banding banding = bands.cut(calibrated, population);
        banding.shortfall().map(CompileCode.FEWER_BANDS::of).ifPresent(warnings);
        Bands ladder = bands.ladder(banding.cuts(), calibrated.fitted().map().scale());
        ArtifactContent bare = content(calibrated, ladder, options, Json.object());
        BandTable rows = calibrated.byBand(bare);
        warnAboutEmptyBands(rows, warnings);
        Provenance.BandFit fit = new Provenance.BandFit(
                bands.methodName(calibrated), bands.requested(), rows.outcomes(), population.giniLost(banding.cuts()));
        Provenance provenance = provenance(calibrated, bare.reasonCoverage(), fit, options);
        ModelReading reading = calibrated
                .inputs()
                .source()
                .map(source -> source.facts().stated())
                .orElse(ModelReading.AS_SAVED);
        ArtifactContent content = content(
                calibrated,
                ladder,
                options,
                StatedRecipeJson.addTo(
                        ModelReadingJson.addTo(ProvenanceWriter.metadata(provenance), reading)
                                .with("compiler_version", CompilerVersion.TEXT),
                        options.choices.stated(
                                options.columns, calibrated.inputs().design())));
        ArtifactContent worded = content(
                calibrated,
                ladder,
                options,
                OwnWording.recordedIn(content, calibrated.reasons().byColumn()));
        Json.Obj withPopulation = withTrainingRows(calibrated, worded, calibrated.grades(bare));
        Json.Obj metadata = calibrated
                .inputs()
                .scale()
                .map(scale -> scale.reading().addTo(withPopulation))
                .orElse(withPopulation);
        return new BandedModel(calibrated, content(calibrated, ladder, options, metadata), provenance, rows);
    }

    /** The content's metadata, with what the training rows show. */
    private static Json.Obj withTrainingRows(CalibratedModel calibrated, ArtifactContent content, GradeRecord grades) {
        TrainingTable table = calibrated.inputs().table();
        try (FoldPool pool = new FoldPool(calibrated.inputs().threads())) {
            Json.Obj counted = TrainingEvidence.metadata(content, table, calibrated.latentMicro(), pool);
            Json.Obj withEvidence =
                    table.dates().map(span -> span.addTo(counted)).orElse(counted);
            Json.Obj withSpreads = NumberSpreadJson.addTo(
                    grades.addTo(withEvidence), content.features().inputs(), table.columns(), table.weights(), pool);
            return PopulationRecord.of(table, content, calibrated.scored(), pool)
                    .addTo(withSpreads);
        }
    }

    private static ArtifactContent content(
            CalibratedModel calibrated, Bands ladder, CompileOptions options, Json.Obj metadata) {
        Features features = calibrated.fitted().features();
        return new ArtifactContent(
                calibrated.fitted().map().scale(),
                calibrated.fitted().model(),
                Optional.of(calibrated.calibration()),
                ladder,
                new RefusedGaps(
                                calibrated.inputs(),
                                features,
                                options.trees.binning().rejectMissing())
                        .applied(),
                calibrated.reasons().byFeature(),
                options.topK,
                metadata,
                calibrated.fitted().map().points(),
                Optional.empty());
    }

    private static Provenance provenance(
            CalibratedModel calibrated, double reasonCoverage, Provenance.BandFit bands, CompileOptions options) {
        CompileInputs inputs = calibrated.inputs();
        TrainingTable table = inputs.table();
        FittedModel fitted = calibrated.fitted();
        ColumnOptions columns = options.columns;
        TreeOptions trees = options.trees;
        Optional<Provenance.OutcomeColumn> outcome = table.outcome()
                .map(known -> new Provenance.OutcomeColumn(known.column(), known.badValue(), columns.weight()));
        return new Provenance(
                fitted.origin(),
                inputs.source().map(SourceModel::format),
                fitted.model().trees().size(),
                inputs.source()
                        .filter(source -> fitted.origin().keepsSource())
                        .map(source -> source.trees().size())
                        .orElse(fitted.model().trees().size()),
                reasonCoverage,
                fitted.map(),
                new Provenance.Data(
                        table.digest(),
                        table.sampling().records(),
                        table.sampling().copies(),
                        outcome),
                calibrated.inSample(),
                calibrated.outOfSample(),
                calibrated.outOfTime(),
                fitted.yardsticks(),
                bands,
                calibrated.profiles().stream().map(FeatureProfile::shares).toList(),
                fitted.unused(),
                new Provenance.Options(
                        columns.weight(),
                        columns.teacher(),
                        columns.entity(),
                        columns.date(),
                        columns.count(),
                        columns.ignore(),
                        columns.categorical(),
                        columns.include(),
                        columns.specialValues(),
                        inputs.monotone(),
                        inputs.baseline(),
                        options.bands.minShare(),
                        options.bands.pds(),
                        trees.binning().thresholdDecimals(),
                        trees.maxTrees(),
                        trees.depth(),
                        trees.seed()));
    }

    private static void warnAboutEmptyBands(BandTable rows, Consumer<Problem> warnings) {
        List<OutcomeCounts> bands = rows.outcomes();
        List<String> empty = IntStream.range(0, bands.size())
                .filter(band -> bands.get(band).rows() == 0)
                .mapToObj(rows.labels()::get)
                .toList();
        if (!empty.isEmpty()) {
            warnings.accept(CompileCode.EMPTY_BANDS.of(
                    "No training row falls in these bands: " + String.join(", ", empty) + "."));
        }
    }
}
