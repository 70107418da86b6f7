package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The totals of an audit. The counts say how deep it could go: a log holds only so much. Immutable. */
public sealed interface Audit permits AuditResult {
    /** The artifact that the log was held to. With a folder, the latest that a line cites and it holds, or empty text. */
    String artifactHash();

    /** The lines of each artifact that was found, by its hash, in the order in which they first appear. */
    Map<String, Long> artifacts();

    /** How many of each artifact's lines were a challenger's. One that had none is left out. */
    Map<String, Long> shadowByArtifact();

    /** Whether there was something to audit, and nothing differs. */
    boolean passed();

    /** The lines of the log that are not blank. */
    long decisions();

    /** Those that carry an explanation. */
    long withReasons();

    /** Those that also list every contribution, so that the whole explanation could be re-added. */
    long withContributions();

    /** Those that were compared with a new decision, on their own record or on their row of the table. */
    long replayed();

    /** Those that a challenger decided, and nobody was given. */
    long shadow();

    /** The number of differences. Lines that differ for one cause, such as an absent artifact, may be one. */
    long differing();

    /** The seq of a chained log's first sound line. */
    OptionalLong firstSeq();

    /** The seq of a chained log's last sound line. */
    OptionalLong lastSeq();

    /** The hash of that line. Kept elsewhere, it lets {@link Auditor#including} show that nothing up to it has changed. */
    Optional<String> lastHash();

    /** What the user should know about the audit's reach, and how the table was read. */
    List<String> warnings();

    /** The same warnings as data, each with its code and its place. */
    List<Problem> problems();

    /** The columns for which deciding would refuse a table. Each has a warning too. Empty for a sound feed. */
    List<BrokenColumn> brokenFeed();
}
