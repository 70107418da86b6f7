package dev.compileml4j.runtime.log;

/**
 * A line's place in the chain.
 *
 * @param seq its number, from 1, counted across rotated files
 * @param hash 64 hex digits, which the next line repeats
 */
public record ChainLink(long seq, String hash) {
    /** What the first line follows. */
    public static final ChainLink START = new ChainLink(0, "0".repeat(64));
}
