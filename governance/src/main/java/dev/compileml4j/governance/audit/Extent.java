package dev.compileml4j.governance.audit;

/** What is known of an amount in half-micro units: that it lies between two ends, which may be one. */
record Extent(long least, long greatest) {
    static final Extent ZERO = exactly(0);

    /** It may be narrowed, but not added to. */
    static final Extent UNKNOWN = new Extent(Long.MIN_VALUE, Long.MAX_VALUE);

    static Extent exactly(long amount) {
        return new Extent(amount, amount);
    }

    boolean isEmpty() {
        return least > greatest;
    }

    Extent plus(Extent other) {
        return new Extent(Math.addExact(least, other.least), Math.addExact(greatest, other.greatest));
    }

    /** What both allow, which may be nothing. */
    Extent and(Extent other) {
        return new Extent(Math.max(least, other.least), Math.min(greatest, other.greatest));
    }

    /** The narrowest that holds both. */
    Extent or(Extent other) {
        return new Extent(Math.min(least, other.least), Math.max(greatest, other.greatest));
    }

    String describe() {
        return least == greatest ? String.valueOf(least) : least + " to " + greatest;
    }
}
