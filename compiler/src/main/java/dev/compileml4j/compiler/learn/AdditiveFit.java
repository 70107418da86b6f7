package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Main effects and pairs, fitted without one fold. Nothing in it has seen that fold's targets. */
final class AdditiveFit implements Booster {
    private final Folds folds;
    private final Residuals residuals;
    private final List<ColumnTable> mains;
    private final char[] scratch;
    private List<ColumnTable> chosen;
    private List<PairGrid> pairs = List.of();
    private List<BoostedTable> active;

    AdditiveFit(List<ColumnTable> mains, Folds folds, int heldOutFold) {
        this.folds = folds;
        this.mains = mains;
        residuals = new Residuals(folds, heldOutFold);
        scratch = new char[residuals.rows()];
        chosen = mains;
        active = List.copyOf(mains);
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
        return term.histogram(residuals, scratch);
    }

    /** By cell, over all the folds. */
    double[] cases(PairGrid pair) {
        char[] cellOfRow = cellOfRow(pair);
        double[] cases = new double[pair.values.length];
        for (int row = 0; row < cellOfRow.length; row++) {
            cases[cellOfRow[row]] += folds.cases()[row];
        }
        return cases;
    }

    /** Valid until the next call. */
    char[] cellOfRow(BoostedTable term) {
        return term.cellOfRow(scratch);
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
        for (BoostedTable term : active) {
            term.boost(residuals, scratch);
        }
        residuals.measureDispersion();
    }

    @Override
    public double heldOutLoss() {
        return residuals.heldOutLoss();
    }

    @Override
    public void keep() {
        active.forEach(BoostedTable::keep);
    }

    /** From here on, boosts these columns and no other. */
    void choose(List<ColumnTable> columns) {
        chosen = List.copyOf(columns);
        active = List.copyOf(columns);
    }

    /** Returns to the best round of the main effects, and fixes the categories' codes and the axes. */
    void finishMainEffects() {
        active.forEach(BoostedTable::rewind);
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
        active = new ArrayList<>(pairs);
        inModel().stream()
                .filter(main -> columns.contains(main) || isPaired(main))
                .forEach(active::add);
        replay();
    }

    boolean isPaired(ColumnTable main) {
        return pairs.stream().anyMatch(pair -> pair.has(main));
    }

    /** Returns to the best round. */
    void rewind() {
        active.forEach(BoostedTable::rewind);
        replay();
    }

    private void replay() {
        residuals.reset();
        for (List<? extends BoostedTable> terms : List.of(mains, pairs)) {
            for (BoostedTable term : terms) {
                if (Arrays.stream(term.values).anyMatch(value -> value != 0)) {
                    residuals.add(term.cellOfRow(scratch), term.values);
                }
            }
        }
        residuals.measureDispersion();
    }
}
