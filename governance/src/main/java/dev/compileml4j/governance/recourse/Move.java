package dev.compileml4j.governance.recourse;

import dev.compileml4j.runtime.json.Json;

/**
 * One new value that a column could take.
 *
 * @param value as a record would hold it
 * @param feature what the column's own feature then is. Its flags are all 0
 * @param distanceMicro in millionths of a spread, so that distances add up and tie exactly
 */
record Move(Json value, double feature, long distanceMicro) {
    /** One spread. It is also the distance of a change that has no size, such as one of label. */
    static final long UNIT_MICRO = 1_000_000;

    /** With this cap, the distances of all of an artifact's columns add up inside 64 bits. */
    static final long MAX_DISTANCE_MICRO = 100_000_000 * UNIT_MICRO;
}
