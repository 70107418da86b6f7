package dev.compileml4j.compiler;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.learn.FeatureList;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.direct.DirectObstacle;
import dev.compileml4j.formats.direct.SourceAxis;
import dev.compileml4j.formats.direct.SourceRoutes;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceScorecard;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.stats.ranking.Median;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The artifact's features for an imported model: an input for each of the source's, with a flag wherever a gap or a missing
 * code has a route of its own. The table gives only the baselines, and what the contract records of its rows. A
 * scorecard's baselines lie where its points are those that it measures its reasons from.
 */
final class DirectFeatures {
    private final CompileInputs inputs;
    private final TrainingTable table;
    private final SourceRoutes routes;
    private final DoubleUnaryOperator rounding;

    /** Whether a scorecard measures its reasons towards more risk. If not, its baselines would leave no adverse reason. */
    private final boolean reasonsExplainRisk;

    private final Map<Integer, DirectCategory> categories = new HashMap<>();
    private final List<SourceAxis> axes = new ArrayList<>();

    /**
     * @param riskPerMargin positive if risk rises with the source's margin
     * @param rounding gives the threshold to write for a cut
     */
    DirectFeatures(
            CompileInputs inputs,
            SourceRoutes routes,
            double riskPerMargin,
            boolean rejectMissing,
            DoubleUnaryOperator rounding) {
        this.inputs = inputs;
        this.table = inputs.table();
        this.routes = routes;
        this.rounding = rounding;
        reasonsExplainRisk = (riskPerMargin < 0)
                == routes.source().scorecard().higherIsSafer().orElse(false);
        Map<Integer, Map<Double, Double>> effects = routes.labelEffects();
        for (int index = 0; index < table.columns().size(); index++) {
            SourceFeature feature = routes.source().features().get(index);
            String column = table.columns().get(index).name();
            ValueSet scored = routes.scoredValues(index);
            Map<Double, Double> effect = effects.getOrDefault(index, Map.of());
            if (feature.isLabelled()) {
                DirectCategory category = DirectCategory.ofLabels(
                        column, feature, scored, value -> riskPerMargin * effect.getOrDefault(value, 0.0));
                addCategory(index, rejectMissing && !hasOthers(category) ? category.refusingUnseen() : category);
            } else if (scored.isDiscrete() && !mustStayANumber(index)) {
                addCategory(index, DirectCategory.ofValues(column, feature, scored));
            } else {
                addNumber(index);
            }
        }
    }

    private boolean hasOthers(DirectCategory category) {
        int other = category.otherCode();
        return Arrays.stream(category.codes(table)).anyMatch(code -> code == other);
    }

    private boolean mustStayANumber(int index) {
        Column.Numbers column = numbers(index);
        return column.trueOrFalse()
                || routes.source().monotone().get(index) != 0
                || inputs.monotone().containsKey(column.name())
                || inputs.baseline().containsKey(column.name());
    }

    private void addCategory(int index, DirectCategory category) {
        if (category.categories().isEmpty()) {
            throw new DirectObstacle("it gives no prediction for any value of " + Records.quote(category.column()));
        }
        // The median of the codes that occur, and never a code between two of them.
        double[] codes = category.codes(table);
        double median = Median.of(codes, table.weights());
        double baseline =
                Arrays.stream(codes).filter(code -> code <= median).max().orElse(0);
        ValueSet stated = statedBaselines(index);
        baseline = IntStream.range(0, category.categories().size())
                .filter(code -> stated.contains(category.categories().get(code).value()))
                .boxed()
                .min(Comparator.comparing(code -> code == category.otherCode()))
                .map(Integer::doubleValue)
                .orElse(baseline);
        categories.put(index, category);
        axes.add(SourceAxis.ofCodes(routes.source().features().get(index), category.valueOfCode(), baseline, rounding));
    }

    private void addNumber(int index) {
        Column.Numbers column = numbers(index);
        List<Double> codes = column.trueOrFalse() ? List.of() : routes.missingCodes(index);
        double[] ordinary = column.values().stream()
                .map(value -> codes.contains(value) ? Double.NaN : value)
                .toArray();
        double baseline = inputs.baseline().getOrDefault(column.name(), typicalNumber(index, ordinary));
        axes.add(SourceAxis.ofNumbers(routes, index, baseline, codes, rounding));
    }

    /** The median, among a scorecard's own baselines if it has any. If the table has none of those, one at their edge. */
    private double typicalNumber(int index, double[] values) {
        SourceFeature feature = routes.source().features().get(index);
        ValueSet stated = statedBaselines(index);
        DoublePredicate isStated = value -> Double.isFinite(value) && stated.contains(feature.rounded(value));
        double[] among = Arrays.stream(values)
                .map(value -> isStated.test(value) ? value : Double.NaN)
                .toArray();
        DoubleStream fromTable = Arrays.stream(among).anyMatch(Double::isFinite)
                ? DoubleStream.concat(DoubleStream.of(Median.of(among, table.weights())), Arrays.stream(among))
                : DoubleStream.empty();
        DoubleStream atEdges = Arrays.stream(stated.cuts())
                .flatMap(cut -> DoubleStream.of(Math.floor(cut), Math.floor(cut) + 1, cut, Math.nextUp(cut)));
        return DoubleStream.concat(fromTable, atEdges)
                .filter(isStated)
                .findFirst()
                .orElseGet(() -> Median.of(values, table.weights()));
    }

    private ValueSet statedBaselines(int index) {
        SourceScorecard.Reason reason = routes.source()
                .scorecard()
                .reasons()
                .get(routes.source().features().get(index).name());
        return reason == null || !reasonsExplainRisk
                ? ValueSet.NONE
                : reason.baseline().and(routes.scoredValues(index));
    }

    /** A library's bare category codes are numbers here, since it takes 2.5 for 2 where a category would not. */
    private Column.Numbers numbers(int index) {
        Column column = table.columns().get(index);
        return column instanceof Column.Codes codes
                ? new Column.Numbers(codes.name(), codes.values())
                : (Column.Numbers) column;
    }

    List<SourceAxis> axes() {
        return axes;
    }

    /** Under the baseline policy, with those inputs required whose gaps will get no score. */
    Features features() {
        BitSet flagged = SourceAxis.separatingGaps(routes, axes);
        FeatureList list = new FeatureList(table.columns(), table.weights());
        Set<String> required = new HashSet<>();
        for (int index = 0; index < axes.size(); index++) {
            SourceAxis axis = axes.get(index);
            DirectCategory category = categories.get(index);
            if (category == null) {
                list.addNumbers(numbers(index), axis.baseline(), axis.missingCodes(), flagged.get(index));
            } else {
                list.addCategory(
                        category.column(),
                        category.codes(table),
                        category.otherCode(),
                        axis.baseline(),
                        flagged.get(index),
                        category::input);
            }
            if (!routes.scoresGap(index)) {
                required.add(table.columns().get(index).name());
            }
        }
        return list.toFeatures().withGapRules(MissingPolicy.BASELINE, required);
    }

    /** The numeric columns in which the source has no prediction for some numbers, which the artifact cannot refuse. */
    List<String> partlyScoredNumbers() {
        return IntStream.range(0, axes.size())
                .filter(index ->
                        !categories.containsKey(index) && !numbers(index).trueOrFalse())
                .filter(routes::declinesSomeNumbers)
                .mapToObj(index -> table.columns().get(index).name())
                .toList();
    }

    /** The table's rows that a rounded threshold sends another way than the source's own does. */
    long reroutedRows() {
        List<SourceFeature> features = routes.source().features();
        Map<Integer, NavigableSet<Double>> cuts = new HashMap<>();
        routes.source()
                .splits()
                .filter(split -> !categories.containsKey(split.feature()))
                .forEach(split -> {
                    ValueSet left = features.get(split.feature()).float32()
                            ? split.left().beforeFloatRounding()
                            : split.left();
                    NavigableSet<Double> known = cuts.computeIfAbsent(split.feature(), unused -> new TreeSet<>());
                    Arrays.stream(left.cuts()).filter(Double::isFinite).forEach(known::add);
                });
        BitSet rerouted = new BitSet();
        cuts.forEach((feature, known) -> {
            double[] values = numbers(feature).values().toArray();
            Map<Double, Double> rounded = new HashMap<>();
            for (int row = 0; row < values.length; row++) {
                Double cut = known.ceiling(values[row]);
                if (cut != null && rounded.computeIfAbsent(cut, rounding::applyAsDouble) < values[row]) {
                    rerouted.set(row);
                }
            }
        });
        return rerouted.cardinality();
    }
}
