package dev.compileml4j.governance;

import java.util.List;
import java.util.OptionalLong;

/** A line of a log that is not what the artifact gives, or a row of the table that has no line. Immutable. */
public sealed interface Difference permits LogDifference {
    /** Counted from 1; empty for a row that the log leaves out. */
    OptionalLong line();

    /** The table's row, counted from 0; empty unless one was replayed. */
    OptionalLong row();

    /** A sentence each, which starts with the payload's field where there is one. */
    List<String> problems();
}
