package dev.compileml4j.scoring.scan;

/** How far a pass takes each row. */
public enum ScanDepth {
    /** Only as far as its numeric features. This is the floor that scoring speed is measured against. */
    PARSE,
    /** Score, band and PD. */
    SCORE,
    /** Those, and the contributions and reasons. */
    EXPLAIN
}
