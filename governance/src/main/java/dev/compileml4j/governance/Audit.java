package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import java.util.List;

/** The totals of an audit. The counts say how deep it could go: a log holds only so much. Immutable. */
public sealed interface Audit permits AuditResult {
    /** The artifact that the log was held to. */
    String artifactHash();

    /** Whether there was something to audit, and nothing differs. */
    boolean passed();

    /** The lines of the log that are not blank. */
    long decisions();

    /** Those that carry an explanation. */
    long withReasons();

    /** Those that also list every contribution, so that the whole explanation could be re-added. */
    long withContributions();

    /** Those that were compared with a new decision on their row of the table. */
    long replayed();

    /** The lines that differ, and the rows that have no line. */
    long differing();

    /** What the user should know about the audit's reach, and how the table was read. */
    List<String> warnings();

    /** The same warnings as data, each with its code and its place. */
    List<Problem> problems();

    /** The columns for which deciding would refuse a table. Each has a warning too. Empty for a sound feed. */
    List<BrokenColumn> brokenFeed();
}
