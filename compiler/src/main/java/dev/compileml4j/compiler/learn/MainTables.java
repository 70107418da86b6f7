package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The fitted tables of the columns, together with the additive part of each pair. */
final class MainTables {
    private final List<ColumnTable> tables;
    private final List<GradientHistogram> weights;
    private final IdentityHashMap<BinnedColumn, double[]> valuesByBin = new IdentityHashMap<>();
    private final Map<CellAxis.Feature, Set<Double>> gridCuts = new HashMap<>();

    /** Takes each effect's histogram by bin, for its hessians. */
    MainTables(List<ColumnTable> tables, List<GradientHistogram> weights) {
        this.tables = tables;
        this.weights = weights;
        tables.forEach(table -> valuesByBin.put(table.column(), table.values.clone()));
    }

    /** Takes in the additive part of a grid along one of its axes. */
    void add(CellAxis axis, double[] byCell) {
        double[] values = valuesOf(axis.column());
        for (int bin = 0; bin < values.length; bin++) {
            values[bin] += byCell[axis.cellOfBin(bin)];
        }
    }

    /** Marks the cuts of a grid that is in the model. */
    void keepCuts(CellAxis axis) {
        Arrays.stream(axis.cuts()).forEach(gridCuts.computeIfAbsent(axis.feature(), feature -> new HashSet<>())::add);
    }

    private double[] valuesOf(BinnedColumn column) {
        return Objects.requireNonNull(valuesByBin.get(column));
    }

    /** The main effect of each feature, once the bins and flags that are not worth their share of a tree are merged. */
    List<MainEffect> simplified(double lossPerTree, int depth, boolean scorecard) {
        List<MainEffect> mains = new ArrayList<>();
        for (int index = 0; index < tables.size(); index++) {
            ColumnTable table = tables.get(index);
            ColumnPlan plan = table.plan();
            GradientHistogram byBin = weights.get(index);
            CellAxis fine = table.axis();
            // A card shows a grid's cuts in its columns' tables too, so they count towards their bins.
            Set<Double> kept = scorecard ? gridCuts.getOrDefault(fine.feature(), Set.of()) : Set.of();
            List<Strip> cells = Strip.ofColumn(table, fine, valuesOf(table.column()), byBin).stream()
                    .map(strip -> kept.contains(fine.cutAbove(strip.lastCell())) ? strip.withItsCutLocked() : strip)
                    .toList();
            int most = scorecard ? SizeLimits.scorecardBins(table) : Integer.MAX_VALUE;
            List<Strip> strips =
                    Strip.merge(cells, new Strip.Limits(lossPerTree / Lowering.stepsPerTree(depth), 0, most));
            CellAxis axis = Strip.axisOf(strips, fine);
            double[] levels =
                    strips.stream().mapToDouble(strip -> strip.values()[0]).toArray();
            mains.add(new MainEffect(plan.name(), axis.cuts(), levels, axis.direction()));
            for (CellAxis flag : table.flags()) {
                int bin = flag.feature().flagBin();
                double rise = valuesOf(table.column())[bin] - levels[axis.cellOfBin(bin)];
                boolean stays = plan.treatment(bin) == Treatment.Rule.LEARNED
                        ? rise * rise * byBin.hessian(bin) > lossPerTree
                                || (scorecard && gridCuts.containsKey(flag.feature()))
                        : axis.cells() > 1
                                || plan.fixedLogOdds(bin).isPresent()
                                || gridCuts.containsKey(fine.feature());
                mains.add(
                        stays
                                ? new MainEffect(plan.name(), flag.cuts(), new double[] {0, rise}, 0)
                                : new MainEffect(plan.name(), new double[0], new double[1], 0));
            }
        }
        return mains;
    }
}
