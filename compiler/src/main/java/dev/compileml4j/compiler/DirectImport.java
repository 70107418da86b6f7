package dev.compileml4j.compiler;

import dev.compileml4j.compiler.fit.FeatureRows;
import dev.compileml4j.compiler.fit.FittedModel;
import dev.compileml4j.compiler.fit.MonotoneClaim;
import dev.compileml4j.compiler.fit.PointsLine;
import dev.compileml4j.compiler.fit.RefusedGaps;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.learn.FeatureList;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.direct.DirectModel;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.trees.DecimalThresholds;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.json.JsonBudget;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Limits;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.ranking.Median;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** An imported model's own trees as an integer model, and where that would depart from the source. */
final class DirectImport {
    /** The table may be a small sample, so room is kept for whatever the trees can reach, up to PDs of 1 in 8,000. */
    private static final double REACHABLE_LOG_ODDS = 9;

    private static final double EXTREME_LOG_ODDS = 40;

    /** A node is five JSON values. */
    private static final int MAX_NODES = JsonBudget.MAX_VALUES / 5;

    private final CompileInputs inputs;
    private final SourceModel source;
    private final BinningRules rules;
    private final DirectModel direct;
    private final TreeEnsemble shipped;
    private final Features features;
    private final FeatureRows rows;
    private final double[] baseline;
    private final LatentMap map;
    private final Model model;

    DirectImport(CompileInputs inputs, SourceModel source, BinningRules rules) {
        this.rules = rules;
        this.inputs = inputs;
        this.source = source;
        requireRoom(source);
        obstacleToPoints(source, inputs).ifPresent(reason -> {
            throw refusal(reason);
        });
        direct = DirectModel.of(source, DirectImport::refusal);
        shipped = rules.thresholdDecimals().stream()
                .mapToObj(decimals -> DecimalThresholds.apply(direct.model(), decimals, direct.float32()))
                .findFirst()
                .orElse(direct.model());
        features = features(inputs);
        rows = new FeatureRows(inputs.table(), features);
        baseline = features.baseline().stream().mapToDouble(Double::doubleValue).toArray();
        map = source.link().marginIsLogOdds() ? logOddsMap() : LatentMap.IDENTITY;
        boolean float32 = direct.float32() && rules.thresholdDecimals().isEmpty();
        model = map.quantize(shipped, float32 ? InputPrecision.FLOAT32 : InputPrecision.FLOAT64);
        requireSumsToFit();
    }

    /** Why the model's own trees cannot serve, as a clause; empty if they can. */
    static Optional<String> obstacle(SourceModel source, CompileInputs inputs) {
        return obstacleToPoints(source, inputs).or(() -> DirectModel.obstacle(source));
    }

    private static Optional<String> obstacleToPoints(SourceModel source, CompileInputs inputs) {
        return inputs.design().points().isPresent() && !source.link().marginIsLogOdds()
                ? Optional.of("points need log-odds, and its trees add up to something else")
                : Optional.empty();
    }

    /** A clause for each way in which the artifact would score the table's rows otherwise than the source does. */
    List<String> departures() {
        List<String> coded = direct.featuresWithMissingCodes();
        RefusedGaps refusedGaps = new RefusedGaps(inputs, features, rules.rejectMissing());
        int rerouted = 0;
        int rounded = 0;
        for (int index = 0; index < rows.size(); index++) {
            double[] row = rows.get(index);
            boolean gaps = Arrays.stream(row).anyMatch(Double::isNaN);
            boolean atRisk = gaps ? !refusedGaps.refuses(row) : !coded.isEmpty();
            rerouted += atRisk && direct.differsFromImputing(row, baseline) ? 1 : 0;
            rounded += rules.thresholdDecimals().isPresent() && roundingMatters(row) ? 1 : 0;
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
        return IntStream.range(0, rows.size())
                .mapToDouble(index ->
                        map.intercept() + map.slope() * direct.model().predict(asSourceReads(imputed(rows.get(index)))))
                .filter(latent -> latent < 0 || latent > 1)
                .count();
    }

    /** A counter-example to the user's monotone directions, if there is one. */
    Optional<String> brokenConstraint() {
        return new MonotoneClaim(model, usersDirections(), features).violation();
    }

    /** Where the user states no directions, the file's own are declared, provided that they hold. */
    FittedModel fit(String account) {
        MonotoneClaim inherited = new MonotoneClaim(model, source.monotone(), features);
        inherited
                .violation()
                .ifPresent(example -> inputs.warn(CompileCode.MONOTONE_NOT_INHERITED.of(
                        "The model file's monotone directions are not carried over. " + example)));
        boolean inherit = inputs.monotone().isEmpty() && inherited.violation().isEmpty();
        MonotoneClaim claim = inherit ? inherited : new MonotoneClaim(model, usersDirections(), features);
        claim.violation().ifPresent(message -> {
            throw new CompileRefusal(CompileCode.MONOTONE_BROKEN.of(Sentence.of(Setting.MONOTONE)
                    .then(" does not hold. " + message + " Drop the constraint, or have it enforced in new trees with ")
                    .then(Setting.MODE, CompileMode.DISTILL)));
        });
        return new FittedModel(
                ModelOrigin.DIRECT,
                account,
                features,
                claim.proved(),
                map,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of());
    }

    private List<Integer> usersDirections() {
        return features.inputs().stream()
                .map(input -> inputs.monotone().getOrDefault(input.column(), 0))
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

    /** Sealing would refuse it too, but only after rows had been scored in integers that overflow. */
    private void requireSumsToFit() {
        double largestLeaf = shipped.trees().stream()
                .flatMapToDouble(DecisionTree::leaves)
                .map(Math::abs)
                .max()
                .orElse(0);
        double largestSum =
                Math.max(Math.abs(shipped.base()), largestLeaf * shipped.trees().size());
        if (largestSum * map.slope() * map.microScale() > Limits.MAX_SUM_MICRO) {
            throw refusal("its output can be far beyond the range of 0 to 1, and too large for an artifact's integers");
        }
    }

    private static CompileRefusal refusal(String reason) {
        return new CompileRefusal(CompileCode.NOT_DIRECTLY_COMPILABLE.of(
                Sentence.of("The model cannot be compiled directly: " + reason + ". Use ")
                        .then(Setting.MODE, CompileMode.DISTILL)
                        .then(".")));
    }

    private LatentMap logOddsMap() {
        return inputs.design()
                .points()
                .map(stated -> PointsLine.fit(stated, shippedLogOdds(), inputs).covering(logOddsRange()))
                .orElseGet(() -> LatentMap.covering(logOddsRange()));
    }

    private double[] shippedLogOdds() {
        return IntStream.range(0, rows.size())
                .mapToObj(index -> imputed(rows.get(index)))
                .map(row -> rules.thresholdDecimals().isPresent() ? row : asSourceReads(row))
                .mapToDouble(row -> within(EXTREME_LOG_ODDS, shipped.predict(row)))
                .toArray();
    }

    private DoubleSummaryStatistics logOddsRange() {
        DoubleSummaryStatistics range = Arrays.stream(inputs.table().teacher().orElseThrow())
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
    private static Features features(CompileInputs inputs) {
        TrainingTable table = inputs.table();
        FeatureList features = new FeatureList(table.columns(), table.weights());
        for (Column each : table.columns()) {
            Column.Numbers column = (Column.Numbers) each;
            double baseline =
                    inputs.baseline().getOrDefault(column.name(), Median.of(column.values(), table.weights()));
            features.addNumbers(column, baseline, List.of(), false);
        }
        return features.toFeatures();
    }
}
