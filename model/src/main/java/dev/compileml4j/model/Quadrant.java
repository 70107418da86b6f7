package dev.compileml4j.model;

/** One term of a pair's effect: a value that counts while each of the two features is on one side of a cut. */
public record Quadrant(Side first, Side second, double value) {
    /** The values above a cut, or else those up to and including it. */
    public record Side(double cut, boolean above) {
        boolean holds(double value) {
            return (value > cut) == above;
        }
    }

    public double valueAt(double firstValue, double secondValue) {
        return first.holds(firstValue) && second.holds(secondValue) ? value : 0;
    }
}
