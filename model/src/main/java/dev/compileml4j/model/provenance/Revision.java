package dev.compileml4j.model.provenance;

import java.util.Optional;

/**
 * One change to a compiled artifact. The model itself stays as it is.
 *
 * @param fromHash of the artifact that was changed
 * @param rows that the change was fitted to
 * @param inSequence false if it is known only as the last of its kind, so that earlier ones may be lost
 */
public record Revision(
        Kind kind,
        String fromHash,
        Optional<Long> rows,
        Optional<String> outcomeColumn,
        Optional<String> weightColumn,
        Optional<Line> line,
        boolean inSequence) {
    public enum Kind {
        RECALIBRATION,
        POLICY
    }

    /** The lowest scores that a policy referred and declined. A later policy replaces them in the artifact. */
    public record Line(long referFrom, long cutoff) {}
}
