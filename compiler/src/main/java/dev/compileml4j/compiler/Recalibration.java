package dev.compileml4j.compiler;

import dev.compileml4j.compiler.FreshOutcomes.OutcomeColumns;
import dev.compileml4j.compiler.bands.BandTable;
import dev.compileml4j.compiler.calibration.Calibrator;
import dev.compileml4j.compiler.fit.TrainingEvidence;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.table.ClassBalance;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.model.provenance.ProvenanceWriter;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ArtifactWriter;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.ranking.ChanceGini;
import dev.compileml4j.stats.ranking.RankingEstimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Fits a new PD table to fresh outcomes. The document is edited, not written anew, so the model, the band edges and
 * even fields unknown to us stay exactly as they were.
 */
final class Recalibration {

    private final Artifact old;
    private final OutcomeColumns columns;
    private final List<Problem> warnings = new ArrayList<>();
    private final FreshOutcomes fresh;
    private final RankingEstimate ranking;

    /** Refuses outcomes that are too few, or that run against the score. */
    Recalibration(Artifact artifact, TableSource table, OutcomeColumns stated) {
        old = artifact;
        RecordedProvenance recorded =
                new RecordedProvenance(Artifacts.content(old).metadata());
        Optional<String> badValue = stated.badValue().or(() -> recorded.badValue(stated.outcome()));
        columns = new OutcomeColumns(stated.outcome(), badValue, stated.weights());
        fresh = FreshOutcomes.read(Decider.of(artifact), table, columns, warnings::add);
        ClassBalance.check(
                table.toString(),
                fresh.flags(),
                fresh.sampling(),
                fresh.weightColumn().isPresent(),
                warnings::add);
        ranking = RankingEstimate.of(
                Arrays.stream(fresh.latentMicro()).asDoubleStream().toArray(),
                fresh.flags(),
                fresh.weights(),
                fresh.sampling());
        checkRanking(table);
    }

    private void checkRanking(TableSource table) {
        double gini = ranking.gini().value();
        double bad = Arrays.stream(fresh.flags()).sum();
        double noise = ChanceGini.bound(bad, fresh.rows() - bad);
        if (gini < -noise) {
            String reversed =
                    String.format(Locale.ROOT, "the artifact gives good rows the higher scores (Gini %.3f)", gini);
            Sentence options = Sentence.of(Setting.OUTCOME_COLUMN).then(" and ").then(Setting.BAD_VALUE);
            throw CompileCode.SCORE_REVERSED.refusal(
                    table.toString(),
                    Sentence.of(reversed + ", but a PD must rise with the score. Check ")
                            .then(options));
        }
        if (gini < noise) {
            warnings.add(CompileCode.NO_BETTER_THAN_CHANCE.of(String.format(
                    Locale.ROOT,
                    "A Gini of %.3f is no better than chance on so many rows. A new PD table cannot mend the ranking.",
                    gini)));
        }
    }

    Compilation fit() {
        ArtifactContent content = Artifacts.content(old);
        long microScale = content.model().microScale();
        Calibration table =
                Calibrator.fit(fresh.latentMicro(), fresh.flags(), fresh.weights(), fresh.sampling(), microScale);
        BandTable before = fresh.byBand(content);
        Provenance.OutcomeColumn outcome =
                new Provenance.OutcomeColumn(columns.outcome(), fresh.badValue(), fresh.weightColumn());
        List<OutcomeCounts> shown = TrainingEvidence.shownByBand(
                content, fresh.latentMicro(), fresh.flags(), fresh.weights(), fresh.sampling());
        Json.Obj metadata = ProvenanceWriter.with(
                content.metadata(), new Provenance.Recalibrated(old.hash(), fresh.rows(), outcome, shown));
        Json.Obj document = Artifacts.internals(old)
                .document()
                .with("calibration", ArtifactWriter.calibration(table))
                .with("metadata", metadata);
        Artifact renewed = Artifacts.seal(content.points()
                .map(points -> document.with(Points.FIELD, points.offScale().toJson()))
                .orElse(document));
        warnAboutPoints(Artifacts.content(renewed));
        BandTable after = fresh.byBand(Artifacts.content(renewed));
        CompileFigures figures = new CompileFigures(
                after,
                Optional.of(ranking),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of(),
                DoubtfulShapes.UNEXAMINED);
        return new Compilation(renewed, warnings, figures, summary(before, after, renewed));
    }

    /** Cutoffs are set in points, so the points stay where they are, and it is their stated odds that give way. */
    private void warnAboutPoints(ArtifactContent renewed) {
        renewed.points().ifPresent(points -> {
            Grading grading = new Grading(renewed);
            long baseMicro = (points.offset() - points.base()) * renewed.ratio();
            int ppm = grading.pdPpm(grading.latentMicro(baseMicro));
            String now = baseMicro != grading.latentMicro(baseMicro)
                    ? ""
                    : String.format(
                            Locale.ROOT,
                            " At %d points the odds are now %,.1f to 1.",
                            points.base(),
                            (Calibration.PPM - ppm) / (double) ppm);
            warnings.add(CompileCode.PD_OFF_SCALE.of("The points have not moved, so their stated scale ("
                    + points.statedScale() + ") no longer holds, and the artifact records that." + now
                    + " To put the points back on their scale, compile again."));
        });
    }

    private String summary(BandTable before, BandTable after, Artifact renewed) {
        TextTable table = new TextTable("<Band", "Rows", "Bad rate", "Old PD", "New PD");
        List<OutcomeCounts> bands = after.outcomes();
        for (int index = 0; index < bands.size(); index++) {
            OutcomeCounts band = bands.get(index);
            table.row(
                    old.bandLabels().get(index),
                    String.format(Locale.ROOT, "%,d", band.rows()),
                    TextTable.percent(band.badRate(), 2),
                    TextTable.percent(before.meanPd(index), 2),
                    TextTable.percent(after.meanPd(index), 2));
        }
        return String.format(Locale.ROOT, "Fitted a new PD table to %,d rows, ", fresh.rows())
                + "with " + columns.outcome() + " = " + Records.quote(fresh.badValue()) + " as bad"
                + fresh.weightColumn()
                        .map(name -> " and the weights in " + Records.quote(name))
                        .orElse("") + ".\n"
                + (Artifacts.content(old).points().isPresent() ? "Points, scores" : "Scores")
                + ", bands and reasons are as before.\n\n"
                + table.toString().indent(2)
                + "\nRecalibrated from " + old.hash()
                + "\nArtifact hash     " + renewed.hash() + "\n";
    }
}
