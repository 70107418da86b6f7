package dev.compileml4j.compiler;

import dev.compileml4j.compiler.bands.Banding;
import dev.compileml4j.compiler.bands.RankMatching;
import dev.compileml4j.compiler.bands.ScoreHistogram;
import dev.compileml4j.compiler.calibration.Calibrator;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.ReasonEntry;
import dev.compileml4j.stats.ranking.ChanceGini;
import dev.compileml4j.stats.ranking.Discrimination;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Gives a fitted model its calibration, bands and reasons, running drafts of the artifact through the runtime. */
final class Assembly {
    private static final Bands ONE_BAND = new Bands(List.of(0L, (long) LatentMap.SCALE), List.of("all"));

    private final TrainingTable table;
    private final FittedModel fitted;
    private final CompileOptions options;
    private final Consumer<Problem> warnings;
    private final Map<String, ReasonEntry> reasons;
    private final FeatureRows rows;
    private final ScoredRows draft;
    private final Calibration calibration;

    Assembly(Job job, FittedModel withEveryColumn) {
        this.table = job.table();
        this.fitted = UsedInputs.only(withEveryColumn);
        this.options = job.options();
        this.warnings = job.warnings();
        reasons = job.reasons().resolve(withEveryColumn.features(), warnings);
        rows = new FeatureRows(table, fitted.features());
        draft = new ScoredRows(
                Decider.of(draft(fitted.model(), fitted.features()).seal()), rows);
        calibration = table.outcome().map(outcome -> calibrate(outcome.flags())).orElseGet(fitted.map()::ownLink);
        warnAboutRows();
    }

    /** The least artifact that scores as this model does. */
    static ArtifactContent draft(Model model, Features features) {
        return new ArtifactContent(
                LatentMap.SCALE, model, Optional.empty(), ONE_BAND, features, Map.of(), 1, Json.object());
    }

    Findings band(BandPlan plan) {
        // Without outcomes, the model's own PDs say how much ranking the bands give up.
        double[] target = table.outcome()
                .map(TrainingTable.Outcome::flags)
                .orElseGet(() -> Arrays.stream(draft.latentMicro)
                        .mapToDouble(fitted.map()::probability)
                        .toArray());
        int[] unseenScores = fitted.outOfFoldLogOdds()
                .filter(unused -> table.outcome().isPresent())
                .map(logOdds -> RankMatching.match(logOdds, draft.latentInt))
                .orElse(draft.latentInt);
        ScoreHistogram population = new ScoreHistogram(LatentMap.SCALE, draft.latentInt, target, table.weights());
        ScoreHistogram evidence = new ScoreHistogram(LatentMap.SCALE, unseenScores, target, table.weights());
        Banding banding = plan.cut(population, evidence, calibration);
        banding.shortfall().map(CompileCode.FEWER_BANDS::of).ifPresent(warnings);

        ArtifactContent content = content(plan.ladder(banding.cuts()), MissingPolicy.BASELINE);
        Decider decider = Decider.of(content.seal());
        List<BandRow> bands = BandRow.table(banding.cuts().size() + 1, new ScoredRows(decider, rows), table);
        warnAboutEmptyBands(content.bands(), bands);
        return new Findings(
                table,
                fitted,
                content(content.bands(), options.rejectMissing ? MissingPolicy.REJECT : MissingPolicy.BASELINE),
                plan,
                bands,
                population.giniLost(banding.cuts()),
                discrimination(Arrays.stream(draft.latentMicro).asDoubleStream().toArray()),
                fitted.outOfFoldLogOdds().flatMap(this::discrimination),
                FeatureProfile.of(fitted.features(), decider, rows));
    }

    private Calibration calibrate(double[] outcomes) {
        long[] latentMicro = fitted.outOfFoldLogOdds()
                .map(logOdds -> Arrays.stream(logOdds)
                        .mapToLong(fitted.map()::latentMicro)
                        .toArray())
                .orElse(draft.latentMicro);
        return Calibrator.fit(latentMicro, outcomes, table.weights(), LatentMap.MICRO_SCALE);
    }

    private Optional<Discrimination> discrimination(double[] scores) {
        return table.outcome().map(outcome -> Discrimination.of(scores, outcome.flags(), table.weights()));
    }

    private ArtifactContent content(Bands bands, MissingPolicy policy) {
        Features features = fitted.features();
        return new ArtifactContent(
                LatentMap.SCALE,
                fitted.model(),
                Optional.of(calibration),
                bands,
                new Features(features.names(), features.baseline(), policy, features.displayNames(), features.inputs()),
                reasons,
                options.topK,
                Json.object());
    }

    private void warnAboutRows() {
        if (draft.clamped > table.rows() / 1000) {
            warnings.accept(CompileCode.SCORES_CLAMPED.of(
                    draft.clamped + " of " + table.rows() + " rows score outside the latent range of 0 to 1."
                            + " They are clamped, and lose their ranking among themselves."));
        }
        if (options.rejectMissing && draft.withGaps > 0) {
            warnings.accept(CompileCode.GAPS_WILL_BE_REFUSED.of(Sentence.of(draft.withGaps + " of " + table.rows()
                            + " rows have a missing value. They took the" + " baseline here, but under ")
                    .then(Setting.REJECT_MISSING)
                    .then(" the artifact will refuse such rows.")));
        }
        table.outcome().ifPresent(outcome -> warnAboutRanking(outcome.flags()));
    }

    private void warnAboutRanking(double[] outcomes) {
        double[] scores = fitted.outOfFoldLogOdds()
                .orElseGet(
                        () -> Arrays.stream(draft.latentMicro).asDoubleStream().toArray());
        double gini = Discrimination.of(scores, outcomes, table.weights()).gini();
        double bad = Arrays.stream(outcomes).sum();
        double noise = ChanceGini.bound(bad, outcomes.length - bad);
        if (gini < -noise && fitted.origin() != FittedModel.Origin.TRAINED) {
            String reversed = String.format(
                    Locale.ROOT,
                    "the model gives good rows the higher scores (Gini %.3f), but an artifact's score must rise with risk. Check ",
                    gini);
            throw new CompileException(CompileCode.SCORE_REVERSED
                    .of(Sentence.of(reversed)
                            .then(Setting.BAD_VALUE)
                            .then(", and that the model predicts the bad outcome"))
                    .inFile(table.source()));
        }
        if (gini < noise) {
            warnings.accept(CompileCode.NO_BETTER_THAN_CHANCE.of(String.format(
                    Locale.ROOT,
                    "A Gini of %.3f is no better than chance on so many rows: the model does not separate good rows"
                            + " from bad.",
                    gini)));
        }
    }

    private void warnAboutEmptyBands(Bands ladder, List<BandRow> bands) {
        List<String> empty = IntStream.range(0, bands.size())
                .filter(band -> bands.get(band).rows() == 0)
                .mapToObj(ladder.labels()::get)
                .toList();
        if (!empty.isEmpty()) {
            warnings.accept(CompileCode.EMPTY_BANDS.of(
                    "No training row falls in these bands: " + String.join(", ", empty) + "."));
        }
    }
}
