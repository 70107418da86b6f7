package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.RangeAdjustment;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Gives "other" the average score of a column's known labels, where too few rows were pooled to learn it. Left alone,
 * it would fall on one side of each split, and so borrow the points of some label.
 */
record NeutralOther(Folds folds, TreeOptions options) {
    /** Less than this, in log-odds, is lost when leaves are rounded. */
    private static final double NEGLIGIBLE = 1e-6;

    /** The trees to keep free for {@link #applyTo}: never more than half. */
    int reservedTrees(List<BinnedColumn> columns) {
        long lacking = columns.stream().filter(NeutralOther::lacksEvidence).count();
        return (int) Math.min(lacking * (options.depth() == 1 ? 2 : 1), options.maxTrees() / 2);
    }

    private static boolean lacksEvidence(BinnedColumn column) {
        return column instanceof CategoryBins bins && bins.otherLacksEvidence() && bins.labels() > 0;
    }

    /** Adds the adjustments, the largest first, for as long as there is room for their trees. */
    AdditiveModel applyTo(AdditiveModel model, AdditiveFit fit) {
        FeatureAxes features = fit.features();
        List<DecisionTree> trees = Lowering.toTrees(model, options.depth()).trees();
        List<RangeAdjustment> wanted = fit.mains().stream()
                .filter(table -> lacksEvidence(table.column()))
                .map(table -> adjustment(trees, features, (CategoryTable) table))
                .filter(adjustment -> Math.abs(adjustment.value()) > NEGLIGIBLE)
                .sorted(Comparator.comparingDouble(adjustment -> -Math.abs(adjustment.value())))
                .toList();
        List<RangeAdjustment> made = new ArrayList<>();
        int room = options.maxTrees() - trees.size();
        for (RangeAdjustment adjustment : wanted) {
            int needed = Lowering.toTrees(adjustment, options.depth()).size();
            if (needed <= room) {
                made.add(adjustment);
                room -= needed;
            }
        }
        return model.withAdjustments(made);
    }

    /** Over the rows with a known label: how much lower they would score as "other", on average. */
    private RangeAdjustment adjustment(List<DecisionTree> allTrees, FeatureAxes features, CategoryTable table) {
        CellAxis axis = table.axis();
        int feature = features.indexOf(axis);
        int otherBin = ((CategoryBins) axis.column()).otherBin().orElseThrow();
        int code = table.codeOf(otherBin);
        List<DecisionTree> trees = allTrees.stream()
                .filter(tree -> tree.features().anyMatch(used -> used == feature))
                .toList();
        int[] read =
                trees.stream().flatMapToInt(DecisionTree::features).distinct().toArray();
        double[] asItIs = new double[features.all().size()];
        double[] asOther = asItIs.clone();
        double sum = 0;
        double weight = 0;
        for (int row = 0; row < folds.rows(); row++) {
            if (axis.column().binOfRow().at(row) < otherBin) {
                for (int each : read) {
                    asItIs[each] = features.all().get(each).valueOfRow(row);
                    asOther[each] = each == feature ? code : asItIs[each];
                }
                for (DecisionTree tree : trees) {
                    sum += folds.weights()[row] * (tree.predict(asItIs) - tree.predict(asOther));
                }
                weight += folds.weights()[row];
            }
        }
        double above = code == 0 ? Double.NEGATIVE_INFINITY : table.plan().cutAboveCode(code - 1);
        double upTo = code == otherBin ? Double.POSITIVE_INFINITY : table.plan().cutAboveCode(code);
        return new RangeAdjustment(feature, above, upTo, sum / weight);
    }
}
