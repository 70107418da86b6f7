package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.logistic.RowCells;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Main effects and pairs, fitted without one fold. Nothing in it has seen that fold's targets. */
final class AdditiveFit implements Booster {
    private final Folds folds;
    private final Residuals residuals;
    private final List<ColumnTable> mains;

    private List<ColumnTable> chosen;
    private List<PairGrid> pairs = List.of();
    private Rota rota;

    AdditiveFit(List<ColumnTable> mains, Folds folds, int heldOutFold, FoldPool pool) {
        this.folds = folds;
        this.mains = mains;
        residuals = new Residuals(folds, heldOutFold, pool);
        chosen = mains;
        rota = new Rota(mains, Residuals.isLarge(folds));
        replay();
    }

    Residuals residuals() {
        return residuals;
    }

    /** One for each column, whether it was chosen or not. */
    List<ColumnTable> mains() {
        return mains;
    }

    /** The columns that are in the model: those chosen for their own effect, and those of the pairs. */
    List<ColumnTable> inModel() {
        return mains.stream()
                .filter(main -> chosen.contains(main) || isPaired(main))
                .toList();
    }

    ColumnTable tableOf(CellAxis axis) {
        return mains.stream()
                .filter(main -> main.column().equals(axis.column()))
                .findFirst()
                .orElseThrow();
    }

    List<PairGrid> pairs() {
        return pairs;
    }

    GradientHistogram histogram(BoostedTable term) {
        return residuals.histogram(term.cellOfRow());
    }

    /** By cell, over all the folds. */
    double[] cases(PairGrid pair) {
        RowCells cellOfRow = pair.cellOfRow();
        double[] cases = new double[pair.values.length];
        for (int row = 0; row < folds.rows(); row++) {
            cases[cellOfRow.around(row).at(row)] += folds.cases()[row];
        }
        return cases;
    }

    /** Every feature that the model may use, now that boosting has chosen the flags. */
    FeatureAxes features() {
        List<CellAxis> axes = new ArrayList<>();
        for (ColumnTable main : mains) {
            axes.add(main.axis());
            axes.addAll(main.flags());
        }
        return new FeatureAxes(axes);
    }

    @Override
    public void boostRound() {
        for (int[] pass : rota.nextRound()) {
            List<BoostedTable> terms =
                    Arrays.stream(pass).mapToObj(rota.tables()::get).toList();
            List<RowCells> cells = terms.stream().map(BoostedTable::cellOfRow).toList();
            List<GradientHistogram> histograms = residuals.histograms(cells);
            for (int at = 0; at < pass.length; at++) {
                BoostedTable.Visit visit = new BoostedTable.Visit(
                        residuals, cells.get(at), histograms.get(at), at == 0, rota.pace(pass[at]));
                rota.visited(pass[at], terms.get(at).boost(visit), residuals.dispersion());
            }
        }
        residuals.measureDispersion();
    }

    @Override
    public double heldOutLoss() {
        return residuals.heldOutLoss();
    }

    @Override
    public void keep() {
        rota.tables().forEach(BoostedTable::keep);
    }

    /** From here on, boosts these columns and no other. */
    void choose(List<ColumnTable> columns) {
        chosen = List.copyOf(columns);
        rota = new Rota(columns, Residuals.isLarge(folds));
    }

    /** Returns to the best round of the main effects, and fixes the categories' codes and the axes. */
    void finishMainEffects() {
        rota.tables().forEach(BoostedTable::rewind);
        residuals.reset();
        for (ColumnTable main : mains) {
            if (main instanceof CategoryTable categories) {
                categories.settleCodes(histogram(main));
            }
        }
        replay();
        mains.forEach(main -> main.settleAxis(histogram(main)));
    }

    /** From here on, boosts these pairs in place of any earlier ones, their columns, and the other columns given. */
    void boostWith(List<PairGrid> grids, List<ColumnTable> columns) {
        pairs = List.copyOf(grids);
        mains.stream().filter(main -> !chosen.contains(main) && !isPaired(main)).forEach(ColumnTable::clear);
        List<BoostedTable> active = new ArrayList<>(pairs);
        inModel().stream()
                .filter(main -> columns.contains(main) || isPaired(main))
                .forEach(active::add);
        rota = new Rota(active, Residuals.isLarge(folds));
        replay();
    }

    boolean isPaired(ColumnTable main) {
        return pairs.stream().anyMatch(pair -> pair.has(main));
    }

    /** Returns to the best round. */
    void rewind() {
        rota.tables().forEach(BoostedTable::rewind);
        replay();
    }

    private void replay() {
        residuals.reset();
        for (List<? extends BoostedTable> terms : List.of(mains, pairs)) {
            for (BoostedTable term : terms) {
                if (Arrays.stream(term.values).anyMatch(value -> value != 0)) {
                    residuals.add(term.cellOfRow(), term.values);
                }
            }
        }
        residuals.measureDispersion();
    }
}
