package dev.compileml4j.scoring.scan;

/**
 * Gathers something from a table as it is scanned. Blocks arrive in the table's order on one thread, so a collector
 * needs no locks, and its result does not depend on the number of threads.
 */
@FunctionalInterface
public interface ScanCollector {
    /** The block may have no rows, and is reused once every collector has seen it. */
    void add(ScoredBlock block);
}
