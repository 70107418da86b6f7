package dev.compileml4j.model;

import dev.compileml4j.model.Quadrant.Side;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.FeatureTable;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A score as a sum of tables: a base, one entry of each feature's main effect, and one cell of each pair's grid.
 * Immutable. A learner's model is in log-odds, and one that is {@linkplain #of read back} is in micro units.
 *
 * @param mains one for each feature, in scoring order
 * @param deepTrees what no table of one or two features can hold; empty up to depth 2
 * @param adjustments additions to the main effects; empty in a model that is read back, whose tables include them
 */
public record AdditiveModel(
        double base,
        List<MainEffect> mains,
        List<PairEffect> pairs,
        List<DecisionTree> deepTrees,
        List<RangeAdjustment> adjustments) {
    public AdditiveModel {
        mains = List.copyOf(mains);
        pairs = List.copyOf(pairs);
        deepTrees = List.copyOf(deepTrees);
        adjustments = List.copyOf(adjustments);
    }

    /**
     * An artifact's trees as the tables that the runtime scores with. Each is 0 at the baseline. The limits on an
     * artifact keep every value and every sum of them below 2^53, so the doubles are exact.
     */
    public static AdditiveModel of(ArtifactContent content) {
        ModelTables tables = ModelTables.of(content);
        String[] columns = new String[content.features().count()];
        for (Input input : content.features().inputs()) {
            columns[input.feature()] = input.column();
            input.flags().forEach(flag -> columns[flag] = input.column());
        }
        List<Integer> directions = content.model().monotoneConstraints();
        List<MainEffect> mains = new ArrayList<>();
        for (int feature = 0; feature < columns.length; feature++) {
            FeatureTable table = tables.features().get(feature);
            double[] values =
                    Arrays.stream(table.effectsMicro()).asDoubleStream().toArray();
            int direction = directions.isEmpty() ? 0 : directions.get(feature);
            mains.add(new MainEffect(columns[feature], table.thresholds(), values, direction));
        }
        return new AdditiveModel(
                (double) tables.baseMicro(),
                mains,
                tables.pairs().stream().map(pair -> pair(pair, mains)).toList(),
                tables.deepTrees().stream().map(DecisionTree::of).toList(),
                List.of());
    }

    private static PairEffect pair(PairTable pair, List<MainEffect> mains) {
        MainEffect first = mains.get(pair.first());
        MainEffect second = mains.get(pair.second());
        List<Quadrant> quadrants = pair.corners().stream()
                .map(corner -> new Quadrant(
                        new Side(first.upTo(corner.firstCut()), corner.firstCut() >= pair.firstBaselineBin()),
                        new Side(second.upTo(corner.secondCut()), corner.secondCut() >= pair.secondBaselineBin()),
                        (double) corner.weightMicro()))
                .toList();
        return new PairEffect(pair.first(), pair.second(), quadrants);
    }

    public AdditiveModel withMains(List<MainEffect> others) {
        return new AdditiveModel(base, others, pairs, deepTrees, adjustments);
    }

    public AdditiveModel withDeepTrees(List<DecisionTree> others) {
        return new AdditiveModel(base, mains, pairs, others, adjustments);
    }

    public AdditiveModel withAdjustments(List<RangeAdjustment> others) {
        return new AdditiveModel(base, mains, pairs, deepTrees, others);
    }

    /** The model of these features alone, numbered in the order given. The score must depend on no other. */
    public AdditiveModel keeping(int[] features) {
        int[] position = new int[mains.size()];
        IntStream.range(0, features.length).forEach(at -> position[features[at]] = at);
        IntUnaryOperator index = feature -> position[feature];
        return new AdditiveModel(
                base,
                Arrays.stream(features).mapToObj(mains::get).toList(),
                pairs.stream()
                        .map(pair -> new PairEffect(
                                index.applyAsInt(pair.first()), index.applyAsInt(pair.second()), pair.quadrants()))
                        .toList(),
                deepTrees.stream()
                        .map(tree -> tree.map(index, threshold -> threshold))
                        .toList(),
                adjustments.stream()
                        .map(one -> new RangeAdjustment(
                                index.applyAsInt(one.feature()), one.above(), one.upTo(), one.value()))
                        .toList());
    }
}
