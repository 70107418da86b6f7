package dev.compileml4j.formats.source;

/**
 * One decision of a tree.
 *
 * @param left the present values that go left
 * @param asMissing present values that take the route of a missing one, such as zero or -999
 */
public record Split(int feature, ValueSet left, boolean missingLeft, ValueSet asMissing) {
    public Split(int feature, ValueSet left, boolean missingLeft) {
        this(feature, left, missingLeft, ValueSet.NONE);
    }

    /** NaN is a gap. */
    public boolean goesLeft(double value) {
        return (Double.isNaN(value) || asMissing.contains(value)) ? missingLeft : left.contains(value);
    }

    /** The same decision, for a node whose children have changed places. */
    Split mirrored() {
        return new Split(feature, left.complement(), !missingLeft, asMissing);
    }
}
