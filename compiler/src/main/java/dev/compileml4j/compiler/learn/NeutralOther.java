package dev.compileml4j.compiler.learn;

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
final class NeutralOther {
    /** Less than this, in log-odds, is lost when leaves are rounded. */
    private static final double NEGLIGIBLE = 1e-6;

    private record Correction(CellAxis axis, int code, double logOdds) {}

    private final Folds folds;
    private final LearnOptions options;

    NeutralOther(Folds folds, LearnOptions options) {
        this.folds = folds;
        this.options = options;
    }

    /** The trees to keep free for {@link #applyTo}: never more than half. */
    int reservedTrees(List<BinnedColumn> columns) {
        long lacking = columns.stream().filter(NeutralOther::lacksEvidence).count();
        return (int) Math.min(lacking * (options.depth() == 1 ? 2 : 1), options.maxTrees() / 2);
    }

    private static boolean lacksEvidence(BinnedColumn column) {
        return column instanceof CategoryBins bins && bins.otherLacksEvidence() && bins.labels() > 0;
    }

    /** Adds the corrections, the largest first, for as long as there is room. */
    BinModel applyTo(BinModel model, List<ColumnTable> effects) {
        List<Correction> corrections = effects.stream()
                .filter(effect -> lacksEvidence(effect.column()))
                .map(effect -> correction(model, effect.axis()))
                .filter(correction -> Math.abs(correction.logOdds()) > NEGLIGIBLE)
                .sorted(Comparator.comparingDouble(correction -> -Math.abs(correction.logOdds())))
                .toList();
        List<BinTree> added = new ArrayList<>();
        for (Correction correction : corrections) {
            List<BinTree> trees = trees(correction);
            if (model.trees().size() + added.size() + trees.size() <= options.maxTrees()) {
                added.addAll(trees);
            }
        }
        return model.plus(added);
    }

    /** Over the rows with a known label: how much lower they would score as "other", on average. */
    private Correction correction(BinModel model, CellAxis axis) {
        CategoryBins column = (CategoryBins) axis.column();
        int other = column.otherBin().orElseThrow();
        List<BinTree> trees = model.trees().stream()
                .filter(tree -> tree.features().anyMatch(axis.feature()::equals))
                .toList();
        double sum = 0;
        double weight = 0;
        for (int row = 0; row < folds.rows(); row++) {
            if (column.binOfRow()[row] < other) {
                for (BinTree tree : trees) {
                    sum += folds.weights()[row] * (tree.predict(row) - predictInBin(tree, row, column, other));
                }
                weight += folds.weights()[row];
            }
        }
        return new Correction(axis, axis.cellOfBin(other), sum / weight);
    }

    private static double predictInBin(BinTree tree, int row, BinnedColumn column, int bin) {
        BinTree node = tree;
        while (node instanceof BinTree.Split split) {
            CellAxis axis = split.axis();
            int cell = axis.column().equals(column) ? axis.cellOfBin(bin) : axis.cellOfRow(row);
            node = cell <= split.lastLeftCell() ? split.left() : split.right();
        }
        return ((BinTree.Leaf) node).value();
    }

    /** Trees that add the correction at its code, and nothing at any other. */
    private List<BinTree> trees(Correction correction) {
        CellAxis axis = correction.axis();
        int code = correction.code();
        double rise = correction.logOdds();
        if (code == 0) {
            return List.of(BinTree.stump(axis, code, rise, 0));
        }
        if (code == axis.cells() - 1) {
            return List.of(BinTree.stump(axis, code - 1, 0, rise));
        }
        return options.depth() == 1
                ? List.of(BinTree.stump(axis, code - 1, 0, rise), BinTree.stump(axis, code, 0, -rise))
                : List.of(new BinTree.Split(axis, code - 1, new BinTree.Leaf(0), BinTree.stump(axis, code, rise, 0)));
    }
}
