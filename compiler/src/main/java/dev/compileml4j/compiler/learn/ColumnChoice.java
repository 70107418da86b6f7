package dev.compileml4j.compiler.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Chooses a scorecard's characteristics one at a time, each for what it adds to those before it. */
final class ColumnChoice {
    /** Enough for the chosen columns to explain most of what they can, so that a near copy of one adds little. */
    private static final int ROUNDS_EACH = 8;

    private ColumnChoice() {}

    /** Boosts a fit that is of no use afterwards, since nothing stops it from overfitting. Gives the columns' names. */
    static Set<String> of(AdditiveFit trial) {
        List<ColumnTable> chosen = new ArrayList<>(
                trial.mains().stream().filter(main -> main.plan().isRequired()).toList());
        while (chosen.size() < SizeLimits.SCORECARD_COLUMNS) {
            trial.choose(chosen);
            IntStream.range(0, ROUNDS_EACH).forEach(round -> trial.boostRound());
            ColumnTable best = null;
            // A column must be more likely than not to add something.
            double most = 0;
            for (ColumnTable main : trial.mains()) {
                double evidence = chosen.contains(main)
                        ? most
                        : main.evidence(trial.histogram(main), trial.residuals().dispersion());
                if (evidence > most) {
                    most = evidence;
                    best = main;
                }
            }
            if (best == null) {
                break;
            }
            chosen.add(best);
        }
        return chosen.stream().map(main -> main.plan().name()).collect(Collectors.toSet());
    }
}
