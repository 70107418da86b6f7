package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Whether a table's outcomes can carry a model or a PD table. */
public final class ClassBalance {
    /** One for each training fold. */
    private static final int FEWEST_OF_A_CLASS = 5;

    private static final int THIN_CLASS = 50;

    private ClassBalance() {}

    /** Refuses a table in which so few customers have a good row, or a bad one, that some fold would have none. */
    public static void checkEntities(String table, double[] flags, Sampling sampling) {
        long[] entities = IntStream.of(0, 1)
                .mapToLong(outcome -> IntStream.range(0, flags.length)
                        .filter(row -> flags[row] == outcome)
                        .map(row -> sampling.cluster()[row])
                        .distinct()
                        .count())
                .toArray();
        if (Math.min(entities[0], entities[1]) < FEWEST_OF_A_CLASS) {
            throw CompileCode.TOO_FEW_ROWS.refusal(
                    table,
                    Sentence.of("too few customers in ")
                            .then(Setting.ENTITY_COLUMN)
                            .then(": " + entities[1] + " have a bad row and " + entities[0]
                                    + " a good one, and the folds need at least " + FEWEST_OF_A_CLASS + " of each"));
        }
    }

    /** Whether both periods have enough good and bad cases for an out-of-time figure. If not, it warns. */
    static boolean allows(LatestPeriod period, double[] flags, Sampling sampling, Consumer<Problem> warnings) {
        for (boolean latest : List.of(true, false)) {
            long bad = Math.round(sampling.casesOf(period.only(latest, flags)));
            long good = Math.round(sampling.casesOf(period.only(
                    latest, Arrays.stream(flags).map(flag -> 1 - flag).toArray())));
            if (Math.min(bad, good) < FEWEST_OF_A_CLASS) {
                warnings.accept(CompileCode.THIN_PERIOD
                        .of("There is no out-of-time figure: the rows " + (latest ? "from " : "before ")
                                + Records.quote(period.from()) + " have " + bad + " bad and " + good
                                + " good, and it needs at least " + FEWEST_OF_A_CLASS + " of each.")
                        .inColumn(period.column()));
                return false;
            }
        }
        return true;
    }

    /** Refuses too few good or bad rows, and warns of few, and of unweighted rows that are mostly bad. */
    public static void check(
            String table, double[] flags, Sampling sampling, boolean weighted, Consumer<Problem> warnings) {
        long bad = Math.round(sampling.casesOf(flags));
        long good = Math.round(sampling.allCases()) - bad;
        String counts = bad + " bad and " + good + " good" + (sampling.copies() > 0 ? " original" : "");
        if (Math.min(bad, good) < FEWEST_OF_A_CLASS) {
            throw CompileCode.TOO_FEW_ROWS.refusal(
                    table,
                    "too few rows: it has " + counts + (sampling.copies() > 0 ? " ones" : "") + ", and needs at least "
                            + FEWEST_OF_A_CLASS + " of each");
        }
        if (Math.min(bad, good) < THIN_CLASS) {
            warnings.accept(CompileCode.THIN_OUTCOMES.of(
                    "With only " + counts + " rows, the ranking and the PDs are uncertain."));
        }
        if (bad > good && !weighted) {
            warnings.accept(CompileCode.MOSTLY_BAD.of(Sentence.of("Most rows count as bad: " + bad + " bad and " + good
                            + " good. If the outcome is the other way round, say so with ")
                    .then(Setting.BAD_VALUE)
                    .then(".")));
        }
    }
}
