package dev.compileml4j.model.design;

/** The lender's own points, higher for safer: the odds of good to bad are {@code odds} at {@code base}, and double every {@code pdo}. */
public record PointsScale(int base, double odds, double pdo) {
    public static final PointsScale DEFAULT = new PointsScale(600, 50, 20);

    /** How far the log-odds of a bad outcome fall with each point. */
    public double logOddsPerPoint() {
        return StrictMath.log(2) / pdo;
    }
}
