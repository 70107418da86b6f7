package dev.compileml4j.governance.compare;

/** The codes of a comparison's refusals and warnings. */
enum ComparisonCode {
    NO_CHAMPION_SCORES,
    CHAMPION_GAPS,
    CHAMPION_NOT_FINITE,
    CHAMPION_DIRECTION_UNCLEAR,
    CHAMPION_DIRECTION_DOUBTFUL,
    CHAMPION_WEIGHTS_UNUSED,
    TOO_MANY_SEGMENTS,
    NOTHING_TO_SWAP
}
