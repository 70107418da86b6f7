package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.bands.BandTable;
import dev.compileml4j.compiler.bands.RankMatching;
import dev.compileml4j.compiler.bands.ScoreHistogram;
import dev.compileml4j.compiler.calibration.Calibrator;
import dev.compileml4j.compiler.calibration.PdTable;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.runtime.engine.Engine;
import dev.compileml4j.runtime.engine.RowScratch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.ReasonEntry;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.ranking.ChanceGini;
import dev.compileml4j.stats.ranking.Discrimination;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;

/** A fitted model with its PD table, and what the runtime's engine makes of the training rows. It has no bands yet. */
public final class CalibratedModel {
    private final CompileInputs inputs;
    private final TrainingTable table;
    private final Consumer<Problem> warnings;
    private final FittedModel fitted;
    private final Map<String, ReasonEntry> reasons;
    private final long[] latentMicro;
    private final int[] latentInt;
    private final Calibration calibration;
    private final Optional<Discrimination> inSample;
    private final Optional<Discrimination> outOfSample;
    private final List<FeatureProfile> profiles;

    /** Takes out the columns that no tree uses. Refuses a model whose score runs against the outcomes. */
    public CalibratedModel(CompileInputs inputs, FittedModel withEveryColumn, boolean rejectMissing) {
        this.inputs = inputs;
        table = inputs.table();
        warnings = inputs.warnings();
        fitted = UsedInputs.only(withEveryColumn);
        reasons = inputs.reasons().resolve(withEveryColumn.features(), warnings);

        Engine engine = new Engine(FittedModel.draft(fitted.model(), fitted.features()));
        FeatureRows rows = new FeatureRows(table, fitted.features());
        latentMicro = score(engine, rows, rejectMissing);
        latentInt = Arrays.stream(latentMicro)
                .mapToInt(micro -> (int) engine.grading().latentInt(micro))
                .toArray();
        profiles = FeatureProfile.of(fitted.features(), engine.rows(), rows);
        inSample = discrimination(Arrays.stream(latentMicro).asDoubleStream().toArray());
        outOfSample = fitted.outOfFoldLogOdds().flatMap(this::discrimination);
        calibration = table.outcome().map(outcome -> calibrate(outcome.flags())).orElseGet(this::ownLink);
        table.outcome().ifPresent(outcome -> warnAboutRanking(outcome.flags()));
    }

    public CompileInputs inputs() {
        return inputs;
    }

    public FittedModel fitted() {
        return fitted;
    }

    /** By feature name. */
    public Map<String, ReasonEntry> reasons() {
        return reasons;
    }

    public Calibration calibration() {
        return calibration;
    }

    /** Of the artifact's own scores of the training rows; absent without outcomes. */
    public Optional<Discrimination> inSample() {
        return inSample;
    }

    /** Of the out-of-fold scores; absent without outcomes, or when nothing was trained. */
    public Optional<Discrimination> outOfSample() {
        return outOfSample;
    }

    public List<FeatureProfile> profiles() {
        return profiles;
    }

    /** The training rows at the scores that the artifact gives them. */
    public ScoreHistogram population() {
        return histogram(latentInt);
    }

    /** The same scores, dealt to the rows in the order of their out-of-fold ones, so that no row vouches for itself. */
    public ScoreHistogram evidence() {
        return histogram(fitted.outOfFoldLogOdds()
                .filter(unused -> table.outcome().isPresent())
                .map(logOdds -> RankMatching.match(logOdds, latentInt))
                .orElse(latentInt));
    }

    /** The training rows in the bands of an artifact of this model. Without outcomes, the bad rates are NaN. */
    public BandTable byBand(ArtifactContent content) {
        double[] outcomes = table.outcome()
                .map(TrainingTable.Outcome::flags)
                .orElseGet(() -> DoubleStream.generate(() -> Double.NaN)
                        .limit(table.rows())
                        .toArray());
        return new BandTable(content, latentMicro, outcomes, table.weights());
    }

    /** Without outcomes, the model's own PDs say how much ranking the bands give up. */
    private ScoreHistogram histogram(int[] scores) {
        double[] target = table.outcome()
                .map(TrainingTable.Outcome::flags)
                .orElseGet(() -> Arrays.stream(latentMicro)
                        .mapToDouble(fitted.map()::probability)
                        .toArray());
        return new ScoreHistogram(LatentMap.SCALE, scores, target, table.weights());
    }

    private long[] score(Engine engine, FeatureRows rows, boolean rejectMissing) {
        long[] latents = new long[rows.size()];
        RowScratch scratch = engine.rows().newScratch();
        int clamped = 0;
        int withGaps = 0;
        for (int row = 0; row < latents.length; row++) {
            double[] features = rows.get(row);
            long rawMicro = engine.rows().rawMicro(features, scratch);
            latents[row] = engine.grading().latentMicro(rawMicro);
            clamped += rawMicro == latents[row] ? 0 : 1;
            withGaps += Arrays.stream(features).anyMatch(Double::isNaN) ? 1 : 0;
        }
        if (clamped > table.rows() / 1000) {
            warnings.accept(CompileCode.SCORES_CLAMPED.of(
                    clamped + " of " + table.rows() + " rows score outside the latent range of 0 to 1."
                            + " They are clamped, and lose their ranking among themselves."));
        }
        if (rejectMissing && withGaps > 0) {
            warnings.accept(CompileCode.GAPS_WILL_BE_REFUSED.of(Sentence.of(withGaps + " of " + table.rows()
                            + " rows have a missing value. They took the baseline here, but under ")
                    .then(Setting.REJECT_MISSING)
                    .then(" the artifact will refuse such rows.")));
        }
        return latents;
    }

    private Calibration calibrate(double[] outcomes) {
        long[] unseen = fitted.outOfFoldLogOdds()
                .map(logOdds -> Arrays.stream(logOdds)
                        .mapToLong(fitted.map()::latentMicro)
                        .toArray())
                .orElse(latentMicro);
        return Calibrator.fit(unseen, outcomes, table.weights(), LatentMap.MICRO_SCALE);
    }

    /** The probabilities that the model itself states, as a table that stops short of 0 and 1. */
    private Calibration ownLink() {
        if (fitted.map().logOdds()) {
            return PdTable.of(
                    latent -> fitted.map().probability(Rounding.rha(latent * LatentMap.MICRO_SCALE)),
                    LatentMap.MICRO_SCALE);
        }
        List<Long> insideZeroAndOne = List.of(1L, LatentMap.MICRO_SCALE - 1);
        return new Calibration(Calibration.Mode.LINEAR, insideZeroAndOne, insideZeroAndOne);
    }

    private Optional<Discrimination> discrimination(double[] scores) {
        return table.outcome().map(outcome -> Discrimination.of(scores, outcome.flags(), table.weights()));
    }

    private void warnAboutRanking(double[] outcomes) {
        double gini = outOfSample.or(() -> inSample).orElseThrow().gini();
        double bad = Arrays.stream(outcomes).sum();
        double noise = ChanceGini.bound(bad, outcomes.length - bad);
        if (gini < -noise && fitted.origin() != ModelOrigin.TRAINED) {
            String reversed = String.format(
                    Locale.ROOT,
                    "the model gives good rows the higher scores (Gini %.3f), but an artifact's score must rise with risk. Check ",
                    gini);
            throw new CompileRefusal(CompileCode.SCORE_REVERSED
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
}
