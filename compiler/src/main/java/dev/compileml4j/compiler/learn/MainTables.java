package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** The fitted tables of the columns, together with the additive part of each pair. */
final class MainTables {
    /** Merging is quadratic in cells, so a column of very many categories is first thinned to this many. */
    private static final int MAX_CELLS = 512;

    private final List<ColumnTable> tables;
    private final List<GradientHistogram> weights;
    private final IdentityHashMap<BinnedColumn, double[]> valuesByBin = new IdentityHashMap<>();

    /** Takes each effect's histogram by bin, for its hessians. */
    MainTables(List<ColumnTable> tables, List<GradientHistogram> weights) {

        this.tables = tables;
        this.weights = weights;
        tables.forEach(table -> valuesByBin.put(table.column(), table.values.clone()));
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

    /** The main effect of each feature, once the bins and flags that are not worth their share of a tree are merged. */
    List<MainEffect> simplified(double lossPerTree, int depth) {
        List<MainEffect> mains = new ArrayList<>();
        for (int index = 0; index < tables.size(); index++) {
            ColumnTable table = tables.get(index);
            GradientHistogram byBin = weights.get(index);
            CellAxis fine = table.axis().coarsened(byBin, MAX_CELLS);
            List<Strip> strips =
                    Strip.merge(strips(fine, table.byValueBin(byBin)), lossPerTree / Lowering.stepsPerTree(depth));
            CellAxis axis = Strip.axisOf(strips, fine);
            double[] levels =
                    strips.stream().mapToDouble(strip -> strip.values()[0]).toArray();
            mains.add(new MainEffect(table.name(), axis.cuts(), levels, axis.direction()));
            for (CellAxis flag : table.flags()) {
                int bin = flag.feature().flagBin();
                double rise = valuesOf(table.column())[bin] - levels[axis.cellOfBin(bin)];
                mains.add(
                        rise * rise * byBin.hessian(bin) > lossPerTree
                                ? new MainEffect(table.name(), flag.cuts(), new double[] {0, rise}, 0)
                                : new MainEffect(table.name(), new double[0], new double[1], 0));
            }
        }
        return mains;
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
}
