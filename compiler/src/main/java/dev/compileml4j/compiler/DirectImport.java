package dev.compileml4j.compiler;

import dev.compileml4j.compiler.learn.FeatureNames;
import dev.compileml4j.compiler.learn.TrainingInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.direct.DirectModel;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.model.trees.DecimalThresholds;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.JsonBudget;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.ranking.Median;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** An imported model's own trees as an integer model, and where that would depart from the source. */
final class DirectImport {
    /** The table may be a small sample, so room is kept for whatever the trees can reach, up to PDs of 1 in 8,000. */
    private static final double REACHABLE_LOG_ODDS = 9;

    private static final double EXTREME_LOG_ODDS = 40;

    /** A node is five JSON values. */
    private static final int MAX_NODES = JsonBudget.MAX_VALUES / 5;

    private final Job job;
    private final SourceModel source;
    private final DirectModel direct;
    private final TreeEnsemble shipped;
    private final Features features;
    private final double[] baseline;
    private final LatentMap map;
    private final Model model;

    DirectImport(Job job, SourceModel source) {
        this.job = job;
        this.source = source;
        requireRoom(source);
        DirectModel.obstacle(source).ifPresent(reason -> {
            throw refusal(reason);
        });
        direct = DirectModel.of(source);
        shipped = job.options().thresholdDecimals.stream()
                .mapToObj(decimals -> DecimalThresholds.apply(direct.model(), decimals, direct.float32()))
                .findFirst()
                .orElse(direct.model());
        features = features(job);
        baseline = features.baseline().stream().mapToDouble(Double::doubleValue).toArray();
        map = source.link().marginIsLogOdds() ? LatentMap.covering(logOddsRange()) : LatentMap.IDENTITY;
        boolean float32 = direct.float32() && job.options().thresholdDecimals.isEmpty();
        model = map.quantize(shipped, float32 ? InputPrecision.FLOAT32 : InputPrecision.FLOAT64);
    }

    /** A clause for each way in which the artifact would score the table's rows otherwise than the source does. */
    List<String> departures() {
        FeatureRows rows = new FeatureRows(job.table(), features);
        List<String> coded = direct.featuresWithMissingCodes();
        int rerouted = 0;
        int rounded = 0;
        for (int index = 0; index < rows.size(); index++) {
            double[] row = rows.get(index);
            boolean gaps = Arrays.stream(row).anyMatch(Double::isNaN);
            boolean atRisk = gaps ? !job.options().rejectMissing : !coded.isEmpty();
            rerouted += atRisk && direct.differsFromImputing(row, baseline) ? 1 : 0;
            rounded += job.options().thresholdDecimals.isPresent() && roundingMatters(row) ? 1 : 0;
        }
        List<String> departures = new ArrayList<>();
        String ofRows = " of " + rows.size() + " rows";
        if (rerouted > 0 || !coded.isEmpty()) {
            departures.add("the source routes missing values its own way, where the artifact gives them the baseline"
                    + (coded.isEmpty()
                            ? ""
                            : " (and treats some numbers in " + String.join(", ", coded) + " as missing)")
                    + ", which changes the score of " + rerouted + ofRows);
        }
        if (rounded > 0) {
            departures.add("rounding the thresholds changes the score of " + rounded + ofRows);
        }
        return departures;
    }

    /** The rows on which the source's own output lies beyond the latent range, as a regressor's can. */
    long clampedRows() {
        FeatureRows rows = new FeatureRows(job.table(), features);
        return IntStream.range(0, rows.size())
                .mapToDouble(index ->
                        map.intercept() + map.slope() * direct.model().predict(asSourceReads(imputed(rows.get(index)))))
                .filter(latent -> latent < 0 || latent > 1)
                .count();
    }

    /** A counter-example to the user's monotone directions, if there is one. */
    Optional<String> brokenConstraint() {
        return Constraints.violation(model, usersDirections(), features);
    }

    /** Where the user states no directions, the file's own are declared, provided that they hold. */
    FittedModel fit(String account) {
        Optional<String> untrue = Constraints.violation(model, source.monotone(), features);
        boolean inherit = job.monotone().isEmpty() && untrue.isEmpty();
        untrue.ifPresent(example -> job.warnings()
                .accept(CompileCode.MONOTONE_NOT_INHERITED.of(
                        "The model file's monotone directions are not carried over. " + example)));
        return new FittedModel(
                FittedModel.Origin.DIRECT,
                account,
                features,
                Constraints.declare(model, inherit ? source.monotone() : usersDirections(), features),
                map,
                Optional.empty(),
                Optional.empty(),
                List.of());
    }

    private List<Integer> usersDirections() {
        return features.inputs().stream()
                .map(input -> job.monotone().getOrDefault(input.column(), 0))
                .toList();
    }

    private boolean roundingMatters(double[] row) {
        double[] imputed = imputed(row);
        return shipped.predict(imputed) != direct.model().predict(asSourceReads(imputed));
    }

    private double[] imputed(double[] row) {
        double[] imputed = new double[row.length];
        Arrays.setAll(imputed, i -> Double.isNaN(row[i]) ? baseline[i] : row[i]);
        return imputed;
    }

    private double[] asSourceReads(double[] row) {
        return Arrays.stream(row)
                .map(value -> direct.float32() ? (float) value : value)
                .toArray();
    }

    /** Sealing would refuse it too, but only after memory had been spent on every node. */
    private static void requireRoom(SourceModel source) {
        long nodes = source.trees().stream()
                .mapToLong(term -> term.tree().nodeCount())
                .sum();
        if (nodes > MAX_NODES) {
            throw refusal(String.format(
                    Locale.ROOT, "it has %,d nodes, and an artifact holds fewer than %,d", nodes, MAX_NODES));
        }
    }

    private static CompileRefusal refusal(String reason) {
        return new CompileRefusal(CompileCode.NOT_DIRECTLY_COMPILABLE.of(
                Sentence.of("The model cannot be compiled directly: " + reason + ". Use ")
                        .then(Setting.MODE, CompileMode.DISTILL)
                        .then(".")));
    }

    private DoubleSummaryStatistics logOddsRange() {
        DoubleSummaryStatistics range = Arrays.stream(job.table().teacher().orElseThrow())
                .map(probability -> within(EXTREME_LOG_ODDS, Logistic.logOdds(probability)))
                .summaryStatistics();
        double least = shipped.base();
        double most = shipped.base();
        for (DecisionTree tree : shipped.trees()) {
            DoubleSummaryStatistics leaves = tree.leaves().summaryStatistics();
            least += leaves.getMin();
            most += leaves.getMax();
        }
        range.accept(within(REACHABLE_LOG_ODDS, least));
        range.accept(within(REACHABLE_LOG_ODDS, most));
        return range;
    }

    private static double within(double size, double value) {
        return Math.max(-size, Math.min(size, value));
    }

    /** One for each column, since the source's trees know no flags. */
    private static Features features(Job job) {
        TrainingTable table = job.table();
        FeatureNames names = new FeatureNames(table.columns());
        List<Double> baseline = new ArrayList<>();

        List<Input> inputs = new ArrayList<>();
        for (Column each : table.columns()) {
            Column.Numbers column = (Column.Numbers) each;
            int feature = inputs.size();
            baseline.add(job.baseline().getOrDefault(column.name(), Median.of(column.values(), table.weights())));
            if (column.trueOrFalse()) {
                names.addCode(column.name());

                inputs.add(TrainingInputs.ofTrueOrFalse(column, table.weights(), feature, OptionalInt.empty()));
            } else {
                names.addNumber(column.name(), false);
                inputs.add(TrainingInputs.ofNumbers(column, table.weights(), feature, OptionalInt.empty(), List.of()));
            }
        }
        return names.toFeatures(baseline, inputs);
    }
}
