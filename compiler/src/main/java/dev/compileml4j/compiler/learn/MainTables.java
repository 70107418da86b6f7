package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** The main effects on their way to becoming trees, together with the additive part of each pair. */
final class MainTables {
    /** Merging is quadratic in cells, so a column of very many categories is first thinned to this many. */
    private static final int MAX_CELLS = 512;

    private final List<ColumnTable> effects;
    private final List<GradientHistogram> weights;
    private final IdentityHashMap<BinnedColumn, double[]> valuesByBin = new IdentityHashMap<>();
    private final List<BinTree> trees = new ArrayList<>();
    private double base;

    /** Takes each effect's histogram by bin, for its hessians. */
    MainTables(double base, List<ColumnTable> effects, List<GradientHistogram> weights) {
        this.base = base;
        this.effects = effects;
        this.weights = weights;
        effects.forEach(effect -> valuesByBin.put(effect.column(), effect.values.clone()));
    }

    void add(CellAxis axis, double[] byCell) {
        double[] values = valuesOf(axis.column());
        for (int bin = 0; bin < values.length; bin++) {
            values[bin] += byCell[axis.cellOfBin(bin)];
        }
    }

    private double[] valuesOf(BinnedColumn column) {
        return Objects.requireNonNull(valuesByBin.get(column));
    }

    /** Merges the bins that are not worth their share of a tree, and writes the rest as trees. Call it once. */
    BinModel toModel(double lossPerTree, int depth) {
        int stepsPerTree = depth == 1 ? 1 : 3;
        for (int index = 0; index < effects.size(); index++) {
            ColumnTable effect = effects.get(index);
            GradientHistogram byBin = weights.get(index);
            GradientHistogram byValueBin = effect.byValueBin(byBin);
            CellAxis fine = effect.axis().coarsened(byBin, MAX_CELLS);
            List<Strip> strips = Strip.merge(strips(fine, byValueBin), lossPerTree / stepsPerTree);
            CellAxis axis = Strip.axisOf(strips, fine);
            double[] levels =
                    strips.stream().mapToDouble(strip -> strip.values()[0]).toArray();
            base += levels[0];
            for (int from = 0; from < levels.length - 1; from += stepsPerTree) {
                trees.add(
                        staircase(axis, levels, from, Math.min(from + stepsPerTree, levels.length - 1), levels[from]));
            }
            for (CellAxis flag : effect.flags()) {
                int bin = flag.feature().flagBin();
                double rise = valuesOf(effect.column())[bin] - levels[axis.cellOfBin(bin)];
                if (rise * rise * byBin.hessian(bin) > lossPerTree) {
                    trees.add(BinTree.stump(flag, 0, 0, rise));
                }
            }
        }
        return new BinModel(base, List.copyOf(trees));
    }

    private List<Strip> strips(CellAxis axis, GradientHistogram byValueBin) {
        double[] values = valuesOf(axis.column());
        double[] mean = new double[axis.cells()];
        double[] weight = new double[axis.cells()];
        for (int bin = 0; bin < byValueBin.cells(); bin++) {
            int cell = axis.cellOfBin(bin);
            weight[cell] += byValueBin.hessian(bin);
            mean[cell] += (values[bin] - mean[cell]) * (weight[cell] > 0 ? byValueBin.hessian(bin) / weight[cell] : 1);
        }
        List<Strip> strips = new ArrayList<>();
        for (int cell = 0; cell < mean.length; cell++) {
            // Rounding error may leave a step a hair the wrong way.
            if (cell > 0 && axis.direction() * (mean[cell] - mean[cell - 1]) < 0) {
                mean[cell] = mean[cell - 1];
            }
            strips.add(new Strip(cell, new double[] {mean[cell]}, new double[] {weight[cell]}));
        }
        return strips;
    }

    /** A balanced tree that gives cells {@code from} to {@code to} their levels, less an offset, and is flat beyond. */
    private static BinTree staircase(CellAxis axis, double[] levels, int from, int to, double offset) {
        if (from == to) {
            return new BinTree.Leaf(levels[from] - offset);
        }
        int middle = (from + to) / 2;
        return new BinTree.Split(
                axis,
                middle,
                staircase(axis, levels, from, middle, offset),
                staircase(axis, levels, middle + 1, to, offset));
    }
}
