package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import java.util.List;
import java.util.Optional;

/** What each cutoff would approve, catch and lose on one table. Each list runs from strict to lenient. Immutable. */
public sealed interface CutoffTable permits CutoffResult {
    /** The artifact that scored the table. */
    String artifactHash();

    /** The column that the rows were weighted by, whether it was named or is the one that the artifact records. */
    Optional<String> weightColumn();

    /**
     * At each score of the table, and last at the cutoff that approves every row. On a scale over 10,000, scores are taken
     * in steps of a power of ten.
     */
    List<CutoffFigures> byScore();

    /** At the lower edge of each band but the first. */
    List<CutoffFigures> byBand();

    /** Where the artifact's policy ends approval, which is at {@link dev.compileml4j.runtime.Policy#referFrom}. */
    Optional<CutoffFigures> underPolicy();

    /** How the rows were weighted and the losses reckoned, in sentences. */
    List<String> notes();

    /** What the user should know about how the table was read. */
    List<String> warnings();

    /** The same warnings as data, each with its code and its place. */
    List<Problem> problems();

    /** The columns for which deciding would refuse a table. Each has a warning too. Empty for a sound feed. */
    List<BrokenColumn> brokenFeed();

    /** What {@code compileml cutoffs} prints. */
    String toJson();

    /** A line for each score, band edge and line of the policy. */
    String toCsv();

    /** A short table for a person: every 5% of approval, the band edges and the policy. */
    String toText();
}
