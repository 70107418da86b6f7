package dev.compileml4j.stats.read;

/** What one row's outcome cell says. */
public enum RowOutcome {
    GOOD(0),
    BAD(1),
    UNKNOWN(Double.NaN);

    private final double flag;

    RowOutcome(double flag) {
        this.flag = flag;
    }

    /** 1 for bad, 0 for good and NaN for not known. */
    public double flag() {
        return flag;
    }
}
