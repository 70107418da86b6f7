package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.bands.BandTable;
import dev.compileml4j.compiler.bands.RankMatching;
import dev.compileml4j.compiler.bands.ScoreHistogram;
import dev.compileml4j.compiler.calibration.Calibrator;
import dev.compileml4j.compiler.calibration.PdTable;
import dev.compileml4j.compiler.calibration.PointsPdTable;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.input.ExportedPds;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.GradeRecord;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.OutOfTime;
import dev.compileml4j.runtime.engine.Engine;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.grades.Concentration;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.ranking.ChanceGini;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.ranking.RankingEstimate;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * A fitted model with its PD table, and what the runtime's engine makes of the training rows. It has no bands yet.
 *
 * @param latentMicro the artifact's own score of each training row; {@code latentInt} is the same on the display scale
 * @param inSample of those scores; absent without outcomes
 * @param outOfSample of the out-of-fold scores; absent without outcomes, or when nothing was trained
 */
@SuppressWarnings("ArrayRecordComponent") // Models are never compared.
public record CalibratedModel(
        CompileInputs inputs,
        FittedModel fitted,
        WordedReasons reasons,
        long[] latentMicro,
        int[] latentInt,
        Calibration calibration,
        Optional<RankingEstimate> inSample,
        Optional<RankingEstimate> outOfSample,
        List<FeatureProfile> profiles,
        ScoredTraining scored) {
    /** Takes out the columns that no tree uses. Refuses a model whose score runs against the outcomes. */
    public static CalibratedModel of(
            CompileInputs read, FittedModel withEveryColumn, WordedReasons reasons, boolean rejectMissing) {
        CompileInputs inputs =
                read.withTable(read.table().typedAs(withEveryColumn.features().inputs()));
        TrainingTable table = inputs.table();
        FittedModel fitted = UsedInputs.only(withEveryColumn);
        Engine engine = new Engine(FittedModel.draft(fitted.model(), fitted.features()));
        FeatureRows rows = new FeatureRows(table, fitted.features());
        ScoredTraining scored;
        List<FeatureProfile> profiles;
        try (FoldPool pool = new FoldPool(inputs.threads())) {
            scored = ScoredTraining.of(engine.rows(), engine.featureCount(), rows, table.weights(), pool);
            profiles = FeatureProfile.of(fitted.features(), engine.rows(), rows, table.sampling(), pool);
        }
        long[] latentMicro = latents(engine.grading(), scored, inputs);
        new RefusedGaps(inputs, fitted.features(), rejectMissing).warn(rows);
        int[] latentInt = Arrays.stream(latentMicro)
                .mapToInt(micro -> (int) engine.grading().latentInt(micro))
                .toArray();
        CalibratedModel model = new CalibratedModel(
                inputs,
                fitted,
                reasons,
                latentMicro,
                latentInt,
                pdTable(fitted, latentMicro, inputs),
                ranking(table, Arrays.stream(latentMicro).asDoubleStream().toArray()),
                fitted.outOfFoldLogOdds().flatMap(logOdds -> ranking(table, logOdds)),
                profiles,
                scored);
        table.flags().ifPresent(model::checkRanking);
        return model;
    }

    /** Where nothing was trained, the latest period is ranked by the artifact's own scores. */
    public Optional<OutOfTime> outOfTime() {
        TrainingTable table = inputs.table();
        return table.latest().map(period -> {
            double[] scores = fitted.outOfTimeLogOdds()
                    .orElseGet(() -> Arrays.stream(latentMicro).asDoubleStream().toArray());
            Sampling sampling = table.sampling();
            return new OutOfTime(
                    period.from(),
                    (long) Arrays.stream(period.only(true, sampling.counts())).sum(),
                    RankingEstimate.of(
                            scores, table.flags().orElseThrow(), period.only(true, table.weights()), sampling));
        });
    }

    /** The training rows at the scores that the artifact gives them. */
    public ScoreHistogram population() {
        return histogram(latentInt);
    }

    /** The same scores, dealt to the rows in the order of their out-of-fold ones, so that no row vouches for itself. */
    public ScoreHistogram evidence() {
        return histogram(fitted.outOfFoldLogOdds()
                .filter(unused -> inputs.table().outcome().isPresent())
                .map(logOdds -> RankMatching.match(logOdds, latentInt))
                .orElse(latentInt));
    }

    /** The figures of an artifact's bands that a later back-test compares with. */
    public GradeRecord grades(ArtifactContent content) {
        TrainingTable table = inputs.table();
        Grading grading = new Grading(content);
        int[] unseen = fitted.outOfFoldLogOdds()
                .map(logOdds -> RankMatching.match(logOdds, latentInt))
                .orElse(latentInt);
        double[] bands = Arrays.stream(unseen).mapToDouble(grading::bandIndex).toArray();
        double auc = table.flags()
                .map(flags -> Discrimination.of(bands, flags, table.weights()).auc())
                .orElse(Double.NaN);
        double[] weights = byBand(content).outcomes().stream()
                .mapToDouble(OutcomeCounts::weight)
                .toArray();
        return new GradeRecord(
                auc,
                fitted.outOfFoldLogOdds().isPresent(),
                Concentration.of(weights).variation());
    }

    /** The training rows in the bands of an artifact of this model. Without outcomes, the bad rates are NaN. */
    public BandTable byBand(ArtifactContent content) {
        TrainingTable table = inputs.table();
        DoubleStream unknown = DoubleStream.generate(() -> Double.NaN).limit(table.rows());
        return new BandTable(
                content, latentMicro, table.flags().orElseGet(unknown::toArray), table.weights(), table.sampling());
    }

    /** Without outcomes, the model's own PDs say how much ranking the bands give up. */
    private ScoreHistogram histogram(int[] scores) {
        TrainingTable table = inputs.table();
        LatentMap map = fitted.map();
        DoubleStream ownPds = Arrays.stream(latentMicro)
                .mapToDouble(micro -> map.logOdds()
                        ? map.probability(micro)
                        : inputs.sourceProbability(map.margin((double) micro / (double) map.microScale())));
        return new ScoreHistogram(
                fitted.map().scale(),
                scores,
                table.flags().orElseGet(ownPds::toArray),
                table.weights(),
                table.sampling());
    }

    private static long[] latents(Grading grading, ScoredTraining scored, CompileInputs inputs) {
        long[] latents = new long[inputs.table().rows()];
        int clamped = 0;
        for (int row = 0; row < latents.length; row++) {
            latents[row] = grading.latentMicro(scored.rawMicro(row));
            clamped += scored.rawMicro(row) == latents[row] ? 0 : 1;
        }
        if (clamped > latents.length / 1000) {
            inputs.warn(CompileCode.SCORES_CLAMPED.of(
                    clamped + " of " + latents.length + " rows score outside the latent range of 0 to 1."
                            + " They are clamped, and lose their ranking among themselves."));
        }
        return latents;
    }

    /** Points have been calibrated already, and state their own table. */
    private static Calibration pdTable(FittedModel fitted, long[] latentMicro, CompileInputs inputs) {
        TrainingTable table = inputs.table();
        LatentMap map = fitted.map();
        return map.points()
                .map(points -> PointsPdTable.of(points, map.scale()))
                .or(() -> table.flags().map(flags -> calibrate(fitted, latentMicro, flags, table)))
                .orElseGet(() -> ownLink(map, fitted.origin(), inputs));
    }

    private static Calibration calibrate(
            FittedModel fitted, long[] latentMicro, double[] outcomes, TrainingTable table) {
        long[] unseen = fitted.outOfFoldLogOdds()
                .map(logOdds -> Arrays.stream(logOdds)
                        .mapToLong(fitted.map()::latentMicro)
                        .toArray())
                .orElse(latentMicro);
        return Calibrator.fit(
                unseen,
                outcomes,
                table.weights(),
                table.sampling(),
                fitted.map().microScale());
    }

    /** The probabilities that the model itself states, as a table that stops short of 0 and 1. */
    private static Calibration ownLink(LatentMap map, ModelOrigin origin, CompileInputs inputs) {
        if (map.logOdds()) {
            DoubleUnaryOperator curve = latent -> map.probability(Rounding.rha(latent * LatentMap.MICRO_SCALE));
            return origin.keepsSource()
                    ? PdTable.closeTo(curve, LatentMap.MICRO_SCALE)
                    : PdTable.of(curve, LatentMap.MICRO_SCALE);
        }
        Optional<ExportedPds> exported = inputs.source().flatMap(ExportedPds::of);
        if (exported.isPresent() && exported.get().microScale() == map.microScale()) {
            return exported.get().table();
        }
        // The score is the PD itself where both run from 0 to 1.
        boolean scoreIsPd = map.equals(LatentMap.IDENTITY) || map.equals(LatentMap.COMPLEMENT);
        if (exported.isPresent() || !scoreIsPd) {
            return PdTable.closeTo(latent -> inputs.sourceProbability(map.margin(latent)), map.microScale());
        }
        List<Long> insideZeroAndOne = List.of(1L, LatentMap.MICRO_SCALE - 1);
        return new Calibration(Calibration.Mode.LINEAR, insideZeroAndOne, insideZeroAndOne);
    }

    private static Optional<RankingEstimate> ranking(TrainingTable table, double[] scores) {
        return table.flags().map(flags -> RankingEstimate.of(scores, flags, table.weights(), table.sampling()));
    }

    private void checkRanking(double[] outcomes) {
        Interval found = outOfSample.or(() -> inSample).orElseThrow().gini();
        double gini = found.value();
        double bad = inputs.table().sampling().casesOf(outcomes);
        double noise = ChanceGini.bound(bad, inputs.table().sampling().allCases() - bad);
        if (gini < -noise && fitted.origin() != ModelOrigin.TRAINED) {
            String reversed =
                    String.format(Locale.ROOT, "the model gives good rows the higher scores (Gini %.3f)", gini);
            Sentence sentence = Sentence.of(reversed + ", but an artifact's score must rise with risk. Check ")
                    .then(Setting.BAD_VALUE)
                    .then(", and that the model predicts the bad outcome");
            if (inputs.source()
                    .filter(source -> !source.link().marginIsLogOdds())
                    .isPresent()) {
                sentence = sentence.then(". Say what its higher output means with ")
                        .then(Setting.MODEL_HIGHER);
            }
            throw CompileCode.SCORE_REVERSED.refusal(inputs.table().source(), sentence);
        }
        if (gini < noise || found.contains(0)) {
            String chance = String.format(Locale.ROOT, "A Gini of %.3f is no better than chance on so many rows", gini);
            inputs.warn(
                    CompileCode.NO_BETTER_THAN_CHANCE.of(chance + ": the model does not separate good rows from bad."));
        }
    }
}
