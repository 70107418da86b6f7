package dev.compileml4j.governance.recourse;

import java.util.Optional;

/** How the search for one record ended. The public {@code RecourseAnswer.Status} has a constant of each name. */
public enum SearchStatus {
    ALREADY_THERE,
    FOUND,
    FOUND_UNPROVEN,
    NONE,
    LIMIT;

    /** Empty where the search could not tell. */
    public Optional<Boolean> reachable() {
        return this == LIMIT ? Optional.empty() : Optional.of(this != NONE);
    }
}
