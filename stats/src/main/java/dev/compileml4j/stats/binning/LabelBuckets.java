package dev.compileml4j.stats.binning;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;

/**
 * Deals the labels that an artifact does not store into buckets by a hash, so that a shift among them can be seen without
 * naming any. A bucket has a code, after the category's own. Artifacts record the buckets' rows, so the hash must not change.
 *
 * @param count 0 if such labels stay together as "other"
 */
public record LabelBuckets(Input.Category category, int count) {
    /** Whether a row with this code has a label that goes into a bucket. */
    public boolean takes(double code) {
        return count > 0 && isOther(code);
    }

    public boolean isOther(double code) {
        return category.unmatched() instanceof Unmatched.Other other && code == other.code();
    }

    /** The number of codes, the category's own included. */
    public int codes() {
        return category.codes() + count;
    }

    public int codeOf(String label) {
        return bucket(((Input.TextCategory) category).rule().key(label).hashCode());
    }

    public int codeOf(double value) {
        return bucket(Double.doubleToLongBits(value + 0.0));
    }

    /** The last step of SplitMix64, which scatters labels that differ in one digit. */
    private int bucket(long hash) {
        long mixed = (hash ^ (hash >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return category.codes() + Math.floorMod(mixed ^ (mixed >>> 31), count);
    }
}
