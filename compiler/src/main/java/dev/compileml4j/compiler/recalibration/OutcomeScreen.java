package dev.compileml4j.compiler.recalibration;

import dev.compileml4j.compiler.table.RowFilter;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.read.BadRowException;
import dev.compileml4j.data.read.Outcomes;
import dev.compileml4j.data.read.Records;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the rows that are bad for their weight or their outcome, so that a pass can set them aside. For one thread. */
final class OutcomeScreen {
    private final RowFilter filter;
    private final Outcomes outcomes;
    private @Nullable Problem firstThird;
    private long thirds;

    /** It fills both, so they must be its own. */
    OutcomeScreen(RowFilter filter, Outcomes outcomes) {
        this.filter = filter;
        this.outcomes = outcomes;
    }

    void check(Records records, int row) {
        if (filter.weight(records, row) == 0) {
            return;
        }
        try {
            outcomes.add(records, row);
        } catch (BadRowException third) {
            firstThird = firstThird == null ? third.problem() : firstThird;
            thirds++;
            throw third;
        }
    }

    /** A value that only happened to come third may be a real outcome, and then its rows must not be lost. */
    void requireOnlySlips() {
        if (firstThird == null) {
            return;
        }
        double[] flags;
        try {
            flags = outcomes.flags();
        } catch (TableException unclear) {
            throw new TableException(firstThird, unclear);
        }
        long bad = Arrays.stream(flags).filter(flag -> flag == 1).count();
        if (thirds >= Math.min(bad, flags.length - bad)) {
            throw new TableException(
                    firstThird.then(Sentence.of(". " + thirds + " such rows are too many to set aside")));
        }
    }
}
