package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.scoring.scan.FeedCounts.Example;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import dev.compileml4j.scoring.scan.OddColumn;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A column that is so unlike training that deciding would refuse its table as a broken feed. Evidence describes such a
 * table as it is.
 *
 * @param table as messages name it
 * @param count the rows that have the symptom
 * @param total all the rows for {@link Symptom#MISSING}, and otherwise those that have a value
 * @param trainingShare the share of such rows in training, if the artifact records it
 * @param examples up to three cells. A label that training may have pooled is among them only if it is common here
 * @param problem the warning that says all this
 */
public record BrokenColumn(
        String table,
        String column,
        Symptom symptom,
        long count,
        long total,
        OptionalDouble trainingShare,
        List<String> examples,
        Problem problem) {
    /** What is wrong with most of the cells. */
    public enum Symptom {
        /** They have no value. */
        MISSING,
        /** They match no label that the artifact stores. */
        UNSEEN,
        /** They lie outside the range of training. */
        OUT_OF_RANGE,
        /** They look like fractions, in a column of percentages. */
        FRACTION
    }

    /** Keeps a copy of the examples. */
    public BrokenColumn {
        examples = List.copyOf(examples);
    }

    static List<BrokenColumn> of(List<OddColumn> broken) {
        return broken.stream()
                .map(odd -> new BrokenColumn(
                        odd.table(),
                        odd.column(),
                        symptom(odd.oddity()),
                        odd.count(),
                        odd.total(),
                        odd.inTraining(),
                        odd.examples().stream().map(Example::cell).toList(),
                        ScanEvidence.warningOf(odd)))
                .toList();
    }

    private static Symptom symptom(Oddity oddity) {
        return switch (oddity) {
            case MISSING -> Symptom.MISSING;
            case UNSEEN -> Symptom.UNSEEN;
            case OUT_OF_RANGE -> Symptom.OUT_OF_RANGE;
            case ZERO_PERCENT, FRACTION -> Symptom.FRACTION;
        };
    }

    /** The count over the total. */
    public double share() {
        return count / (double) total;
    }
}
