package dev.compileml4j.governance.compare;

import dev.compileml4j.stats.ranking.PairedGini;
import dev.compileml4j.stats.read.RowOutcome;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Both models' Gini on the rows of one segment, or on all.
 *
 * @param rows those that have an outcome
 * @param gini empty without both good and bad rows
 */
public record RankingDuel(String segment, long rows, long bads, Optional<PairedGini> gini) {
    /** With fewer bad or good rows, DeLong's variance is itself too uncertain to name a winner. */
    public static final int FEWEST_OF_A_CLASS = 10;

    static RankingDuel of(String segment, PairedRows rows, IntStream among, IntToDoubleFunction champion) {
        int[] known =
                among.filter(row -> rows.outcome(row) != RowOutcome.UNKNOWN).toArray();
        Function<IntToDoubleFunction, double[]> column =
                figure -> IntStream.of(known).mapToDouble(figure).toArray();
        return new RankingDuel(
                segment,
                known.length,
                IntStream.of(known)
                        .filter(row -> rows.outcome(row) == RowOutcome.BAD)
                        .count(),
                PairedGini.of(
                        column.apply(champion),
                        column.apply(rows::challengerMicro),
                        column.apply(row -> rows.outcome(row).flag()),
                        column.apply(rows::weight)));
    }

    public boolean hasEnoughRows() {
        return Math.min(bads, rows - bads) >= FEWEST_OF_A_CLASS;
    }

    /** 1 if the challenger ranks better beyond chance, -1 if the champion does, and otherwise 0. */
    public int lead() {
        return gini.map(PairedGini::difference)
                .filter(gain -> hasEnoughRows() && !gain.contains(0))
                .map(gain -> gain.value() > 0 ? 1 : -1)
                .orElse(0);
    }
}
