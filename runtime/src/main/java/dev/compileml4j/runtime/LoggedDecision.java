package dev.compileml4j.runtime;

/**
 * A decision that is on disk.
 *
 * @param seq the number of its line, from 1, counted across rotated files
 * @param lineHash the hash of that line. Kept elsewhere, it proves the line and all before it
 */
public record LoggedDecision(Decision decision, long seq, String lineHash) {}
