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

    /**
     * Whether it was made to part the gaps from all values. Libraries put such a threshold at the end of all numbers, and
     * XGBoost puts it a trace beyond twice the largest value, or beyond zero, which shows where values are whole.
     */
    public boolean partsOnlyGaps() {
        if (!left.isAtMost()) {
            return left.isEmpty() || left.complement().isEmpty();
        }
        double size = Math.abs(left.threshold());
        double trace = size % 2;
        return size > 1e38 || (trace > 5e-7 && trace < 2e-5);
    }
}
