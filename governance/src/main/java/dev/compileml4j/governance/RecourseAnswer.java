package dev.compileml4j.governance;

import dev.compileml4j.runtime.Score;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What {@link Recourse} found for one record. Immutable. */
public sealed interface RecourseAnswer permits RecourseResult {
    /** How the search ended. */
    enum Status {
        /** The record reaches the target as it is. */
        ALREADY_THERE,
        /** The changes reach the target, and no smaller ones do. */
        FOUND,
        /** The changes reach the target, but the search hit its limit before it could rule out smaller ones. */
        FOUND_UNPROVEN,
        /** No allowed changes reach the target. */
        NONE,
        /** The search hit its limit with nothing found, so there may or may not be a way. */
        LIMIT
    }

    /**
     * One column's new value. Values are text as a table would hold it, which a {@code Row} takes for any column.
     *
     * @param from empty if the value was missing
     * @param toNumber the new value, if it is written as a number
     * @param distance in the column's spreads; 1 for a change of label
     */
    record Change(String column, Optional<String> from, String to, OptionalDouble toNumber, double distance) {}

    /** How the search ended. */
    Status status();

    /** Whether the target is or can be reached. Empty at {@link Status#LIMIT}, where that is not known. */
    Optional<Boolean> reachable();

    /** In the order of the artifact's inputs. Empty unless changes were found. */
    List<Change> changes();

    /** The sum of the changes' distances. */
    double distance();

    /** The score of the record as it is. */
    Score before();

    /** The runtime's score of the changed record. Empty unless the target is reached. */
    Optional<Score> after();

    /** A few lines for people: the score now, each change, and the score then. The wording may change. */
    String toText();

    /** One line of JSON, as the {@code recourse} command writes it but without {@code row}. */
    String toJson();
}
