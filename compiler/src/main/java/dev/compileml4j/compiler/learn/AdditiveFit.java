package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.Residuals;
import java.util.ArrayList;
import java.util.List;

/** Main effects and pairs, fitted without one fold. Nothing in it has seen that fold's targets. */
final class AdditiveFit implements Booster {
    private final Residuals residuals;
    private final List<ColumnTable> mains;
    private final List<PairGrid> pairs = new ArrayList<>();
    private final char[] scratch;
    private List<BoostedTable> active;

    AdditiveFit(List<ColumnTable> mains, Residuals residuals) {
        this.residuals = residuals;
        this.mains = mains;
        scratch = new char[residuals.rows()];
        active = List.copyOf(mains);
    }

    Residuals residuals() {
        return residuals;
    }

    List<ColumnTable> mains() {
        return mains;
    }

    List<PairGrid> pairs() {
        return pairs;
    }

    GradientHistogram histogram(BoostedTable term) {
        return term.histogram(residuals, scratch);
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

    /** Returns to the best round of the main effects, and fixes the categories' codes. */
    void finishMainEffects() {
        active.forEach(BoostedTable::rewind);
        residuals.reset();
        for (ColumnTable main : mains) {
            if (main instanceof CategoryTable categories) {
                categories.settleCodes(histogram(main));
            }
        }
        replay();
    }

    /** From here on, boosts these pairs too, and of the main effects only theirs. */
    void addPairs(List<PairGrid> chosen) {
        pairs.addAll(chosen);
        active = new ArrayList<>(pairs);
        for (ColumnTable main : mains) {
            if (pairs.stream()
                    .anyMatch(pair -> pair.first().column().equals(main.column())
                            || pair.second().column().equals(main.column()))) {
                active.add(main);
            }
        }
    }

    /** Returns to the best round of the pairs. */
    void finishPairs() {
        active.forEach(BoostedTable::rewind);
        residuals.reset();
        replay();
    }

    private void replay() {
        for (List<? extends BoostedTable> terms : List.of(mains, pairs)) {
            for (BoostedTable term : terms) {
                residuals.add(term.cellOfRow(scratch), term.values);
            }
        }
        residuals.measureDispersion();
    }
}
