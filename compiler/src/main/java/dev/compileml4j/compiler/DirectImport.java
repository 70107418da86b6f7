package dev.compileml4j.compiler;

import dev.compileml4j.compiler.fit.FittedModel;
import dev.compileml4j.compiler.fit.MonotoneClaim;
import dev.compileml4j.compiler.fit.PointsLine;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.input.OutputRange;
import dev.compileml4j.compiler.input.RegressorScale;
import dev.compileml4j.compiler.learn.TreeOptions;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.direct.DirectModel;
import dev.compileml4j.formats.direct.DirectObstacle;
import dev.compileml4j.formats.direct.SourceRoutes;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.design.PointsScale;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.SourceScale;
import dev.compileml4j.model.trees.DecimalThresholds;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.logistic.Logistic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** An imported model as an integer model that gives every record the source's score. */
final class DirectImport {
    /** The table may be a small sample, so room is kept for whatever the trees can reach, up to PDs of 1 in 8,000. */
    private static final double REACHABLE_LOG_ODDS = 9;

    private static final double EXTREME_LOG_ODDS = 40;

    /** As a share of the rows. By default no band is smaller. */
    private static final double MOST_TIED_AT_THE_ENDS = 0.02;

    private final CompileInputs inputs;
    private final SourceRoutes routes;
    private final BinningRules rules;
    private final DirectFeatures layout;
    private final Features features;
    private final LatentMap map;
    private final Model model;

    /**
     * Lowers the model, and warns of nothing yet.
     *
     * @throws DirectObstacle if no artifact can equal it
     */
    DirectImport(CompileInputs inputs, SourceRoutes routes, TreeOptions options) {
        this.inputs = inputs;
        this.routes = routes;
        this.rules = options.binning();
        SourceModel source = routes.source();
        map = source.link().marginIsLogOdds() ? logOddsMap() : regressorMap();
        OptionalInt decimals = rules.thresholdDecimals();
        DoubleUnaryOperator rounding =
                cut -> decimals.isPresent() ? DecimalThresholds.largestGoingLeft(cut, decimals.getAsInt()) : cut;
        layout = new DirectFeatures(inputs, routes, map.slope(), rules.rejectMissing(), rounding);
        features = layout.features();
        boolean float32 = decimals.isEmpty() && source.features().stream().allMatch(SourceFeature::float32);
        model = new DirectModel(routes, layout.axes(), features, map, rounding.applyAsDouble(0.5))
                .lower(options.depth(), float32 ? InputPrecision.FLOAT32 : InputPrecision.FLOAT64);
    }

    /** What the source does with the records that the artifact will accept. */
    static SourceRoutes routes(CompileInputs inputs, SourceModel source, BinningRules rules) {
        return new SourceRoutes(source, feature -> refusesGapByChoice(inputs, rules, feature));
    }

    private static boolean refusesGapByChoice(CompileInputs inputs, BinningRules rules, int feature) {
        String column = inputs.table().columns().get(feature).name();
        return rules.rejectMissing() || inputs.design().column(column).missing() == Treatment.Rule.REJECT;
    }

    /** How rounded thresholds would move the table's rows, as a clause; empty if they move none. */
    Optional<String> roundingFault() {
        long rerouted = rules.thresholdDecimals().isPresent() ? layout.reroutedRows() : 0;
        return rerouted == 0
                ? Optional.empty()
                : Optional.of("rounding the thresholds changes the route of " + rerouted + " of "
                        + inputs.table().rows() + " rows");
    }

    /** A counter-example to the user's monotone directions, if there is one. */
    Optional<String> brokenConstraint() {
        return claim(inputs).violation();
    }

    /**
     * Where the user states no directions, the file's own are declared, provided that they hold.
     *
     * @param why a line on why this route was taken, or nothing
     */
    FittedModel fit(String why) {
        MonotoneClaim inherited = claim(inputs.withOnlyInheritedDirections());
        inherited
                .violation()
                .ifPresent(example -> inputs.warn(CompileCode.MONOTONE_NOT_INHERITED.of(
                        "The model file's monotone directions are not carried over. " + example)));
        boolean inherit = inputs.monotone().isEmpty() && inherited.violation().isEmpty();
        MonotoneClaim claim = inherit ? inherited : claim(inputs);
        claim.violation().ifPresent(message -> {
            throw new CompileRefusal(CompileCode.MONOTONE_BROKEN.of(Sentence.of(Setting.MONOTONE)
                    .then(" does not hold. " + message + " Drop the constraint, or have it enforced in new trees with ")
                    .then(Setting.MODE, CompileMode.DISTILL)));
        });
        List<String> partlyScored = layout.partlyScoredNumbers();
        // Our own export declines only a widened float beside a cut, which then gets its score back.
        if (!partlyScored.isEmpty() && routes.source().scorecard().microScale().isEmpty()) {
            inputs.warn(CompileCode.SCORES_BEYOND_SOURCE.of("The model gives no prediction for some numbers in "
                    + Records.quote(partlyScored) + ". An artifact refuses no number, so it scores such a one as the"
                    + " next valid number below it, or else above it."));
        }
        return new FittedModel(
                rules.thresholdDecimals().isPresent() ? ModelOrigin.ROUNDED : ModelOrigin.DIRECT,
                account(why),
                features,
                claim.proved(),
                map,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of());
    }

    private String account(String why) {
        String source = routes.source().format() + " model";
        String bound = String.format(
                Locale.ROOT,
                "to within %.4f of a point",
                map.errorBound(routes.source().trees().size()) * map.scale());
        StringBuilder account = new StringBuilder();
        if (rules.thresholdDecimals().isPresent()) {
            account.append("Compiled from the " + source + ", with its thresholds rounded." + why)
                    .append("\nA record gets the source's score, " + bound + ", only if no number has more than ")
                    .append(rules.thresholdDecimals().getAsInt() + " decimals.");
        } else {
            account.append("Compiled directly from the " + source + "." + why)
                    .append("\nEvery record gets the source's score, gaps and unseen categories included, " + bound
                            + ".");
        }
        List<Input> all = features.inputs();
        List<String> gapless = IntStream.range(0, all.size())
                .filter(feature -> !routes.scoresGap(feature) && !refusesGapByChoice(inputs, rules, feature))
                .mapToObj(feature -> all.get(feature).column())
                .toList();
        List<String> closed = all.stream()
                .filter(input -> input instanceof Input.Category category
                        && category.unmatched() instanceof Unmatched.Refused
                        && !(input instanceof Input.TextCategory text && text.isBoolean())
                        && !rules.rejectMissing())
                .map(Input::column)
                .toList();
        if (all.stream().anyMatch(input -> input instanceof Input.TextCategory text && !text.isBoolean())) {
            account.append(
                    "\nLabels match in any letter case, although the source may take another spelling for unseen.");
        }
        if (routes.source().features().stream()
                .anyMatch(feature -> feature.kind() == SourceFeature.Kind.TEXT_LABEL
                        && LabelRule.saysTrueOrFalse(feature.labels()))) {
            account.append(
                    "\nWhere the labels say true and false, so does any such word, which the source may take for unseen.");
        }
        if (!gapless.isEmpty()) {
            account.append("\nThe source lacks routes for a gap in " + Records.quote(gapless) + ", so one is refused.");
        }
        if (!closed.isEmpty()) {
            account.append("\nThe source lacks routes for an unseen category in " + Records.quote(closed)
                    + ", so one is refused.");
        }
        return account.toString();
    }

    private MonotoneClaim claim(CompileInputs directed) {
        List<Integer> directions = new ArrayList<>(Collections.nCopies(features.count(), 0));
        for (Input input : features.inputs()) {
            directions.set(input.feature(), directed.monotone().getOrDefault(input.column(), 0));
        }
        return new MonotoneClaim(model, directions, features);
    }

    private LatentMap regressorMap() {
        Optional<PointsScale> points = inputs.design().points();
        if (points.isEmpty()) {
            return inputs.scale()
                    .filter(scale -> scale.reading().oddsFrom() != SourceScale.OddsFrom.OUTPUT)
                    .map(scale -> line(scale.outputs(), scale.reading().higherIsSafer()))
                    .orElseGet(this::probabilityMap);
        }
        RegressorScale scale = inputs.scale()
                .filter(known -> known.reading().oddsFrom() != SourceScale.OddsFrom.OUTPUT)
                .orElseThrow(() -> new DirectObstacle("points need log-odds, and its trees add up to something else"));
        SourceScale line = scale.reading();
        DoubleSummaryStatistics outputs = scale.outputs().covered(routes.leastMargin(), routes.greatestMargin());
        LatentMap ofLogOdds = PointsLine.fit(points.get(), teacherLogOdds(), inputs)
                .covering(DoubleStream.of(outputs.getMin(), outputs.getMax())
                        .map(line::logOdds)
                        .summaryStatistics());
        return new LatentMap(
                false,
                ofLogOdds.intercept() + ofLogOdds.slope() * line.intercept(),
                ofLogOdds.slope() * line.slope(),
                ofLogOdds.scale(),
                ofLogOdds.points());
    }

    /** A probability is the score itself, unless so many rows lie outside 0 to 1 that they would tie at its ends. */
    private LatentMap probabilityMap() {
        double[] probabilities = inputs.table().teacher().orElseThrow();
        long strays = Arrays.stream(probabilities).filter(p -> p < 0 || p > 1).count();
        if ((double) strays > MOST_TIED_AT_THE_ENDS * probabilities.length) {
            return inputs.scale()
                    .map(ofGood -> line(ofGood.outputs(), true))
                    .orElseGet(() -> line(OutputRange.of(probabilities), false));
        }
        return inputs.scale().isPresent() ? LatentMap.COMPLEMENT : identityMap();
    }

    private LatentMap line(OutputRange outputs, boolean higherIsSafer) {
        return outputs.line(higherIsSafer, routes.leastMargin(), routes.greatestMargin());
    }

    /** An artifact's export gets its scale back, which is larger than usual where it had to hold points. */
    private LatentMap identityMap() {
        long microScale = routes.source().scorecard().microScale().orElse(LatentMap.MICRO_SCALE);
        long scale = microScale / LatentMap.MICRO_PER_POINT;
        return microScale % LatentMap.MICRO_SCALE == 0 && scale <= LatentMap.MAX_SCALE
                ? new LatentMap(false, 0, 1, (int) scale, Optional.empty())
                : LatentMap.IDENTITY;
    }

    private double[] teacherLogOdds() {
        return Arrays.stream(inputs.table().teacher().orElseThrow())
                .map(probability -> within(EXTREME_LOG_ODDS, Logistic.logOdds(probability)))
                .toArray();
    }

    private LatentMap logOddsMap() {
        double[] logOdds = teacherLogOdds();
        DoubleSummaryStatistics range = Arrays.stream(logOdds).summaryStatistics();
        range.accept(within(REACHABLE_LOG_ODDS, routes.leastMargin()));
        range.accept(within(REACHABLE_LOG_ODDS, routes.greatestMargin()));
        return inputs.design()
                .points()
                .map(stated -> PointsLine.fit(stated, logOdds, inputs).covering(range))
                .orElseGet(() -> LatentMap.covering(range));
    }

    private static double within(double size, double value) {
        return Math.max(-size, Math.min(size, value));
    }
}
