package dev.compileml4j.compiler.profile;

import java.util.List;

/** One bin of a column, and its rows. */
public sealed interface CoarseLine {
    Tally tally();

    /** The numbers over {@code above}, up to and including {@code upTo}. */
    record Span(double above, double upTo, Tally tally) implements CoarseLine {}

    /**
     * Labels that share a line.
     *
     * @param labels the commonest first
     * @param rareLabels how many more it has, which are too rare to name
     */
    record LabelSet(List<String> labels, int rareLabels, Tally tally) implements CoarseLine {}

    record Code(double value, Tally tally) implements CoarseLine {}

    record Gaps(Tally tally) implements CoarseLine {}
}
