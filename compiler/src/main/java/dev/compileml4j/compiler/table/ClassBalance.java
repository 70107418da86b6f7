package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import java.util.Arrays;
import java.util.function.Consumer;

/** Whether a table's outcomes can carry a model or a PD table. */
public final class ClassBalance {
    /** One for each training fold. */
    private static final int FEWEST_OF_A_CLASS = 5;

    private static final int THIN_CLASS = 50;

    private ClassBalance() {}

    /** Refuses too few good or bad rows, and warns of few, and of unweighted rows that are mostly bad. */
    public static void check(String table, double[] flags, boolean weighted, Consumer<Problem> warnings) {
        long bad = Arrays.stream(flags).filter(outcome -> outcome == 1).count();
        long good = flags.length - bad;
        String counts = bad + " bad and " + good + " good";
        if (Math.min(bad, good) < FEWEST_OF_A_CLASS) {
            throw CompileCode.TOO_FEW_ROWS.refusal(
                    table, "too few rows: it has " + counts + ", and needs at least " + FEWEST_OF_A_CLASS + " of each");
        }
        if (Math.min(bad, good) < THIN_CLASS) {
            warnings.accept(CompileCode.THIN_OUTCOMES.of(
                    "With only " + counts + " rows, the ranking and the PDs are uncertain."));
        }
        if (bad > good && !weighted) {
            warnings.accept(CompileCode.MOSTLY_BAD.of(Sentence.of("Most rows count as bad: " + counts
                            + ". If the outcome is the other way round, say so with ")
                    .then(Setting.BAD_VALUE)
                    .then(".")));
        }
    }
}
