package dev.compileml4j.compiler;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One line of a {@link ProfiledColumn}.
 *
 * @param description for people, such as {@code > 12 and ≤ 24}. Its wording may change
 * @param range of a {@link Kind#RANGE}
 * @param labels of {@link Kind#LABELS}, the commonest first
 * @param rareLabels how many more labels it has, which have too few rows to be named
 * @param code of a {@link Kind#SPECIAL}
 * @param rows with each aggregated row as its count
 * @param share of the table's weight
 * @param outcomes empty for a line of fewer than 10 rows
 */
public record ProfiledBin(
        Kind kind,
        String description,
        Optional<Range> range,
        List<String> labels,
        int rareLabels,
        OptionalDouble code,
        long rows,
        double share,
        Optional<Outcomes> outcomes) {
    /** Copies the list. */
    public ProfiledBin {
        labels = List.copyOf(labels);
    }

    /** What a line holds. */
    public enum Kind {
        /** A range of numbers. */
        RANGE,
        /** Labels of a category or a boolean. */
        LABELS,
        /** One special code. */
        SPECIAL,
        /** The gaps. */
        MISSING
    }

    /** The numbers over {@code above}, up to and including {@code upTo}. An open end is infinite. */
    public record Range(double above, double upTo) {}

    /**
     * A line's outcomes, by weight. Each figure is finite.
     *
     * @param rows behind the figures: the line's own, and for a column's largest line also those of the lines that show
     *     no outcomes, so that subtraction cannot reveal them
     * @param weightOfEvidence ln(share of the good rows / share of the bad rows), so higher is safer
     * @param informationValue this line's part of the column's
     */
    public record Outcomes(long rows, double badRate, double weightOfEvidence, double informationValue) {}
}
