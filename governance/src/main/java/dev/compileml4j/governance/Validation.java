package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import java.util.List;
import java.util.Optional;

/** The result of validating an artifact. Immutable. */
public sealed interface Validation permits ValidationResult {
    /** Empty when the file is not a sound artifact. */
    Optional<String> artifactHash();

    /** The rows of the table, or 0 without one. */
    long rows();

    /** The column that weighed the rows. Empty if each counted once. */
    Optional<String> weightColumn();

    /** What the checks say together. */
    GateVerdict verdict();

    /** The verdict in a sentence or two, for a reader. */
    String summary();

    /** Whether this is an approval: the artifact was tested against outcomes, and did not fail. False without a table. */
    boolean passed();

    /** How many checks ended this way. */
    long count(Check.Status status);

    /** Every check, in the order of their numbers. */
    List<Check> checks();

    /** The one check of this kind. */
    Check check(Check.Kind kind);

    /** What the user should know about how the table was read. */
    List<String> warnings();

    /** The same warnings as data, each with its code and its place. */
    List<Problem> problems();

    /** The columns for which deciding would refuse a table. Each has a warning too. Empty for a sound feed. */
    List<BrokenColumn> brokenFeed();

    /** What {@code compileml validate} prints for a program. */
    String toJson();

    /** What it prints on a terminal. */
    String toText();
}
