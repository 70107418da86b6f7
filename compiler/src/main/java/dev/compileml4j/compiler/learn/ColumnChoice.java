package dev.compileml4j.compiler.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Chooses a scorecard's characteristics one at a time, each for what it adds to those before it. */
final class ColumnChoice {
    /**
     * A column must be more likely than not to add something, and on a large table it must add enough to matter: its
     * evidence must reach this share of the rows' hessian.
     */
    private static final double LEAST_SHARE = 1e-3;

    private static final int ROUNDS_AT_A_TIME = 6;
    private static final int MOST_ROUNDS_EACH = 24;

    private ColumnChoice() {}

    /** Gives the columns' names. The fit is of no use afterwards, since nothing stops it from overfitting. */
    static Set<String> of(AdditiveFit trial) {
        List<ColumnTable> chosen = new ArrayList<>(
                trial.mains().stream().filter(main -> main.plan().isRequired()).toList());
        while (chosen.size() < SizeLimits.SCORECARD_COLUMNS) {
            exhaust(chosen, trial);
            ColumnTable best = null;
            double most =
                    LEAST_SHARE * trial.histogram(trial.mains().get(0)).total().hessian();
            for (ColumnTable main : trial.mains()) {
                double evidence = chosen.contains(main) ? most : evidence(main, trial);
                if (evidence > most
                        && chosen.stream().noneMatch(other -> other.plan().isNearCopyOf(main.plan()))) {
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

    /** Boosts these columns until they have nothing left to explain, so that a copy of one would add nothing. */
    private static void exhaust(List<ColumnTable> chosen, AdditiveFit trial) {
        trial.choose(chosen);
        for (int rounds = 0;
                rounds < MOST_ROUNDS_EACH
                        && chosen.stream()
                                .anyMatch(main -> main.plan().design().points().isEmpty() && evidence(main, trial) > 0);
                rounds += ROUNDS_AT_A_TIME) {
            IntStream.range(0, ROUNDS_AT_A_TIME).forEach(round -> trial.boostRound());
        }
    }

    private static double evidence(ColumnTable main, AdditiveFit trial) {
        return main.evidence(trial.histogram(main), trial.residuals().dispersion());
    }
}
