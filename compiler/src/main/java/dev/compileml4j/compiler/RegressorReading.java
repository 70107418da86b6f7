package dev.compileml4j.compiler;

import dev.compileml4j.compiler.calibration.OddsLine;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.input.ExportedPds;
import dev.compileml4j.compiler.input.OutputRange;
import dev.compileml4j.compiler.input.RegressorScale;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.model.design.PointsScale;
import dev.compileml4j.model.provenance.SourceScale;
import dev.compileml4j.model.provenance.SourceScale.OddsFrom;
import dev.compileml4j.model.provenance.SourceScale.ToldBy;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.ranking.ChanceGini;
import dev.compileml4j.stats.ranking.RankingEstimate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Optional;

/** Settles what an imported regressor's output means: a probability of a bad outcome, or a scale that runs either way. */
final class RegressorReading {
    /** A regressor that was fitted to probabilities strays outside them: seldom by the first, and never by the second. */
    private static final double SMALL_STRAY = 0.1;

    private static final double LARGE_STRAY = 0.5;
    private static final double SELDOM = 0.05;

    private final CompileInputs inputs;
    private final TrainingTable table;
    private final double[] outputs;
    private final DoubleSummaryStatistics range;

    private RegressorReading(CompileInputs inputs) {
        this.inputs = inputs;
        table = inputs.table();
        outputs = table.teacher().orElseThrow();
        range = Arrays.stream(outputs).summaryStatistics();
    }

    /** The same inputs, with a teacher that gives probabilities of a bad outcome, and the scale if that took one. */
    static CompileInputs apply(CompileInputs inputs, CompileOptions options) {
        SourceModel source = inputs.source().orElse(null);
        if (source == null) {
            return inputs;
        }
        Optional<Boolean> stated = options.modelHigher.map(OutputDirection.SAFER::equals);
        // An artifact's own export adds up to a score, which was clamped in the same way before.
        if (source.link().marginIsLogOdds()
                || source.facts().classes().isPresent()
                || source.scorecard().microScale().isPresent()) {
            if (stated.orElse(false)) {
                throw new CompileRefusal(CompileCode.DIRECTION_UNKNOWN.of(Sentence.of(Setting.MODEL_HIGHER)
                        .then(" is for a regressor or a scorecard, but this model states its own probability of a bad"
                                + " outcome")));
            }
            return source.scorecard().microScale().isPresent() ? withExportedPds(inputs, source) : inputs;
        }
        RegressorReading reading = new RegressorReading(inputs);
        Optional<Boolean> told = stated.or(() -> source.scorecard().higherIsSafer());
        ToldBy toldBy = stated.isPresent() ? ToldBy.USER : told.isPresent() ? ToldBy.FILE : ToldBy.OUTCOMES;
        if (reading.areProbabilities()) {
            return told.orElse(false) ? reading.with(new SourceScale(true, toldBy, OddsFrom.OUTPUT, 0, 0)) : inputs;
        }
        if (inputs.table().flags().isEmpty() && inputs.design().points().isEmpty()) {
            throw reading.oddsUnknown();
        }
        return reading.with(reading.scale(told.orElseGet(reading::outcomesSayHigherIsSafer), toldBy));
    }

    private static CompileInputs withExportedPds(CompileInputs inputs, SourceModel source) {
        TrainingTable table = inputs.table();
        if (ExportedPds.of(source).isEmpty() && table.flags().isEmpty()) {
            throw new CompileRefusal(CompileCode.PD_UNKNOWN.of(Sentence.of(
                            "This export has a score and no table of PDs. Export it again, or give the outcomes with ")
                    .then(Setting.OUTCOME_COLUMN)
                    .then(".")));
        }
        return inputs.withTable(table.withTeacher(Arrays.stream(table.teacher().orElseThrow())
                .map(inputs::sourceProbability)
                .toArray()));
    }

    private boolean areProbabilities() {
        return strays(LARGE_STRAY) == 0
                && strays(SMALL_STRAY) <= SELDOM * outputs.length
                && strays(0) <= outputs.length / 2;
    }

    private long strays(double allowed) {
        return Arrays.stream(outputs)
                .filter(output -> output < -allowed || output > 1 + allowed)
                .count();
    }

    private boolean outcomesSayHigherIsSafer() {
        double[] flags = table.flags()
                .orElseThrow(() -> directionUnknown(
                        Sentence.of("Its file does not say which way is riskier. Give the outcomes with ")
                                .then(Setting.OUTCOME_COLUMN)
                                .then(", which also gives it PDs, or say so with ")));
        Interval gini = RankingEstimate.of(outputs, flags, table.weights(), table.sampling())
                .gini();
        double bad = table.sampling().casesOf(flags);
        double noise = ChanceGini.bound(bad, table.sampling().allCases() - bad);
        if (!(Math.abs(gini.value()) >= noise) || gini.contains(0)) {
            throw directionUnknown(Sentence.of(String.format(
                    Locale.ROOT,
                    "These outcomes do not show which way is riskier, since a Gini of %.3f could be chance. Say so with ",
                    gini.value())));
        }
        return gini.value() < 0;
    }

    private CompileRefusal directionUnknown(Sentence cause) {
        return new CompileRefusal(CompileCode.DIRECTION_UNKNOWN.of(Sentence.of(noProbability() + " ")
                .then(cause)
                .then(Setting.MODEL_HIGHER, OutputDirection.SAFER)
                .then(" or ")
                .then(Setting.MODEL_HIGHER, OutputDirection.RISKIER)
                .then(".")));
    }

    private String noProbability() {
        return "The model's output runs from " + figure(range.getMin()) + " to " + figure(range.getMax())
                + " on these rows, so it is no probability.";
    }

    private static String figure(double output) {
        return new BigDecimal(output, new MathContext(4)).stripTrailingZeros().toPlainString();
    }

    private SourceScale scale(boolean higherIsSafer, ToldBy toldBy) {
        Optional<PointsScale> points = inputs.design().points();
        if (table.flags().isEmpty() && points.isPresent()) {
            // The scorecard style brings a scale that nobody stated.
            if (!higherIsSafer || inputs.design().scorecard()) {
                throw needsOutcomes(Sentence.of("Points stand for odds, so they need "));
            }
            double perPoint = points.get().logOddsPerPoint();
            double intercept =
                    points.get().base() * perPoint - StrictMath.log(points.get().odds());
            return new SourceScale(true, toldBy, OddsFrom.POINTS, intercept, -perPoint);
        }
        // In standard deviations, a score is about as wide as log-odds are.
        double mean = range.getAverage();
        double spread = Math.sqrt(Arrays.stream(outputs)
                .map(output -> (output - mean) * (output - mean))
                .average()
                .orElse(0));
        double slope = (higherIsSafer ? -1 : 1) / (spread > 0 ? spread : Math.max(1, Math.abs(mean)));
        double[] standard =
                Arrays.stream(outputs).map(output -> slope * (output - mean)).toArray();
        OddsLine line = OddsLine.fit(standard, table.flags().orElseThrow(), table.weights(), table.sampling());
        return new SourceScale(higherIsSafer, toldBy, OddsFrom.OUTCOMES, line.at(-slope * mean), line.slope() * slope);
    }

    private CompileRefusal oddsUnknown() {
        return new CompileRefusal(CompileCode.PD_UNKNOWN.of(Sentence.of(noProbability()
                        + " Every decision has a PD, and nothing says what risk such an output stands for. Give the"
                        + " outcomes with ")
                .then(Setting.OUTCOME_COLUMN)
                .then(". Or, if the output is points, state their scale with ")
                .then(Setting.BASE_POINTS)
                .then(", ")
                .then(Setting.BASE_ODDS)
                .then(" and ")
                .then(Setting.PDO)
                .then(".")));
    }

    private CompileRefusal needsOutcomes(Sentence subject) {
        return new CompileRefusal(CompileCode.PD_UNKNOWN.of(Sentence.of(noProbability() + " ")
                .then(subject)
                .then(Setting.OUTCOME_COLUMN)
                .then(".")));
    }

    private CompileInputs with(SourceScale scale) {
        double[] probabilities = Arrays.stream(outputs).map(scale::probability).toArray();
        return inputs.withTable(table.withTeacher(probabilities))
                .withScale(new RegressorScale(scale, OutputRange.of(outputs)));
    }
}
