package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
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

    /** The count over the total. */
    public double share() {
        return count / (double) total;
    }
}
