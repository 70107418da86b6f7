package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.learn.LearnOptions;
import dev.compileml4j.compiler.learn.LearnedModel;
import dev.compileml4j.compiler.learn.Learner;
import dev.compileml4j.compiler.learn.TreeOptions;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.table.LatestPeriod;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.YardstickGinis;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.binning.FoldedData;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Trains our own trees, on the outcomes or on a teacher's predictions. */
public final class TreeTraining {
    private static final int FEWEST_ROWS = 30;
    /** A regressor fitted to probabilities strays a little outside them; a score in points is another thing. */
    private static final double STRAY_ALLOWED = 0.5;

    private final CompileInputs inputs;
    private final TrainingTable table;
    private final List<Column> columns;
    private final double[] target;

    public TreeTraining(CompileInputs inputs) {
        this.inputs = inputs;
        this.table = inputs.table();
        long cases = Math.round(table.sampling().allCases());
        if (cases < FEWEST_ROWS) {
            throw CompileCode.TOO_FEW_ROWS.refusal(
                    table.source(),
                    "too few rows to train on: it has " + cases + ", and needs at least " + FEWEST_ROWS);
        }
        columns = table.columns().stream()
                .map(TreeTraining::withRoomForTheOtherTruth)
                .toList();
        target = table.teacher().map(this::probabilities).or(table::flags).orElseThrow();
    }

    /** With {@code compare}, also trains the yardsticks, and a model without the latest period if the table has one. */
    public FittedModel fit(TreeOptions trees, boolean compare, String account) {
        boolean distilled = table.teacher().isPresent();
        LearnOptions options = new LearnOptions(trees, inputs.monotone(), inputs.baseline(), inputs.design());
        Trained trained = train(options, compare || distilled);
        LearnedModel learned = trained.model;
        Features features = learned.features();
        ScaledModel scaled = ScaledModel.of(learned, inputs);
        List<Integer> directions =
                learned.model().mains().stream().map(MainEffect::direction).toList();
        return new FittedModel(
                distilled ? ModelOrigin.DISTILLED : ModelOrigin.TRAINED,
                account,
                features,
                new MonotoneClaim(scaled.model(), directions, features).proved(),
                scaled.map(),
                Optional.of(scaled.outOfFoldLogOdds()),
                table.latest().filter(period -> compare).map(period -> trainedBefore(period, options)),
                trained.yardsticks,
                List.of());
    }

    /**
     * The latest rows get no weight, but keep their folds. So each is scored by a model that saw only earlier rows, and none
     * of its customer's or of its copies.
     */
    private double[] trainedBefore(LatestPeriod period, LearnOptions options) {
        Dataset earlier = new Dataset(columns, target, period.only(false, table.weights()), table.sampling());
        return Learner.learn(earlier, options).outOfFoldLogOdds();
    }

    /** A column of only Y and gaps says nothing of N, which must be "other" and not score as Y. */
    private static Column withRoomForTheOtherTruth(Column column) {
        if (!(column instanceof Column.Numbers flags && flags.trueOrFalse())) {
            return column;
        }
        double[] truths = flags.values().stream()
                .filter(value -> !Double.isNaN(value))
                .distinct()
                .toArray();
        if (truths.length != 1) {
            return column;
        }
        int[] labelOfRow = flags.values().stream()
                .mapToInt(value -> Double.isNaN(value) ? Column.Labels.MISSING : 0)
                .toArray();
        return new Column.Labels(flags.name(), List.of(String.valueOf(truths[0] == 1)), labelOfRow);
    }

    private record Trained(LearnedModel model, Optional<YardstickGinis> yardsticks) {}

    private Trained train(LearnOptions options, boolean withYardsticks) {
        TreeOptions trees = options.trees();
        FoldedData data = new FoldedData(new Dataset(columns, target, table.weights(), table.sampling()), trees.seed());
        try (FoldPool pool = new FoldPool(trees.threads())) {
            return pool.run(() -> {
                // The learner's bins come first, since the yardsticks may share them.
                Learner learner = new Learner(data, options, pool);
                Optional<YardstickFits> yardsticks =
                        withYardsticks ? Optional.of(new YardstickFits(data, table, pool)) : Optional.empty();
                LearnedModel model = learner.learn();
                return new Trained(
                        model, yardsticks.map(fits -> fits.compare(model.outOfFoldLogOdds(), trees.progress())));
            });
        }
    }

    private double[] probabilities(double[] predictions) {
        long strays = Arrays.stream(predictions).filter(p -> p < 0 || p > 1).count();
        if (strays > predictions.length / 2
                || Arrays.stream(predictions).anyMatch(p -> p < -STRAY_ALLOWED || p > 1 + STRAY_ALLOWED)) {
            String words = "the teacher's predictions are no probabilities: " + strays + " of " + predictions.length
                    + " lie outside 0 to 1. Turn them into probabilities of a bad outcome, and give those with ";
            throw CompileCode.TEACHER_NOT_PROBABILITIES.refusal(
                    table.source(), Sentence.of(words).then(Setting.TEACHER_COLUMN));
        }
        if (strays > 0) {
            inputs.warn(CompileCode.TEACHER_CLAMPED.of("The teacher's predictions for " + strays + " of "
                    + predictions.length + " rows lie outside 0 to 1, and were clamped."));
        }
        return Arrays.stream(predictions).map(p -> Math.min(1, Math.max(0, p))).toArray();
    }
}
