package dev.compileml4j.governance;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A line that is not what the artifact gives or that breaks the chain, or a line that should be there. Immutable. */
public sealed interface Difference permits LogDifference {
    /** The file that holds a line of a chained log, which may be a rotated one. */
    Optional<String> file();

    /** Counted from 1 in its file; empty for a row or a hash that the log leaves out. */
    OptionalLong line();

    /** The place in the chain that the line states. */
    OptionalLong seq();

    /** The request's id that a chained line states, as text. */
    Optional<String> id();

    /** The table's row, counted from 0; empty unless one was replayed. */
    OptionalLong row();

    /** A sentence each, which starts with the payload's field where there is one. */
    List<String> problems();
}
