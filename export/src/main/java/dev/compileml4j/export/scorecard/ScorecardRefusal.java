package dev.compileml4j.export.scorecard;

/** Why an artifact cannot be written as a scorecard. */
enum ScorecardRefusal {
    SCORECARD_NOT_EXACT,
    SCORECARD_TOO_LARGE
}
