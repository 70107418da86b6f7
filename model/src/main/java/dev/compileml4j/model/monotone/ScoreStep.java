package dev.compileml4j.model.monotone;

import dev.compileml4j.runtime.contract.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * How the whole score moves, in the declared direction, when one feature passes one threshold: a sum of
 * terms, each counting within a box of the other features. A model is monotone if no step is negative anywhere.
 */
final class ScoreStep {
    private static final int PASSES = 3;

    private final int feature;
    private final int direction;
    private final List<Term> terms = new ArrayList<>();
    private final NavigableSet<Integer> others = new TreeSet<>();
    private boolean separable = true;

    private record Term(RowBox box, long micro) {}

    ScoreStep(int feature, int direction) {
        this.direction = direction;
        this.feature = feature;
    }

    /** Adds a rise in the score that counts for these rows. */
    void add(RowBox rows, double micro) {
        terms.add(new Term(rows, direction * (long) micro));
        List<Integer> tested = rows.ranges().keySet().stream()
                .filter(other -> other != feature)
                .toList();
        others.addAll(tested);
        separable &= tested.size() <= 1;
    }

    /** Whether each term depends on at most one other feature, as at depth 2. Then {@link #lower} finds the least. */
    boolean isSeparable() {
        return separable;
    }

    /** Moves a row, one column at a time, to where the step is smaller, and returns the step there. */
    long lower(double[] row, FlagStates flags) {
        for (int pass = 0; pass < (separable ? 1 : PASSES); pass++) {
            Set<Integer> moved = new HashSet<>();
            for (int other : others) {
                Optional<Input> flagged = flags.flaggedInput(other, feature);
                if (flagged.isEmpty()) {
                    row[other] = bestValue(row, other);
                } else if (flagged.get().feature() != feature
                        && moved.add(flagged.get().feature())) {
                    lowerColumn(row, flagged.get(), flags);
                }
            }
        }
        return at(row);
    }

    /** A column has its best value and no flag, or else one flag. */
    private void lowerColumn(double[] row, Input input, FlagStates flags) {
        input.flags().forEach(flag -> row[flag] = 0);
        row[input.feature()] = bestValue(row, input.feature());
        long least = at(row);
        for (int flag : input.flags()) {
            double[] flagged = row.clone();
            flags.set(flagged, input, flag);
            long step = at(flagged);
            if (step < least) {
                least = step;
                System.arraycopy(flagged, 0, row, 0, row.length);
            }
        }
    }

    private long at(double[] row) {
        return terms.stream()
                .filter(term -> term.box.containsApartFrom(row, feature, feature))
                .mapToLong(Term::micro)
                .sum();
    }

    private double bestValue(double[] row, int other) {
        // The change in the step at each value, going up.
        NavigableMap<Double, Long> changes = new TreeMap<>(Map.of(Double.NEGATIVE_INFINITY, 0L));
        for (Term term : terms) {
            RowBox.Range range = term.box.ranges().get(other);
            if (range != null && term.box.containsApartFrom(row, feature, other)) {
                changes.merge(range.low() + 0.0, term.micro, Long::sum);
                if (range.high() < Double.POSITIVE_INFINITY) {
                    changes.merge(Math.nextUp(range.high()) + 0.0, -term.micro, Long::sum);
                }
            }
        }
        double best = row[other];
        long least = Long.MAX_VALUE;
        long level = 0;
        for (Map.Entry<Double, Long> change : changes.entrySet()) {
            level += change.getValue();
            Double next = changes.higherKey(change.getKey());
            double high = next == null ? Double.POSITIVE_INFINITY : Math.nextDown(next);
            double nearest = Math.max(change.getKey(), Math.min(high, row[other]));
            if (level < least || (level == least && nearest == row[other])) {
                least = level;
                best = nearest;
            }
        }
        return best;
    }
}
