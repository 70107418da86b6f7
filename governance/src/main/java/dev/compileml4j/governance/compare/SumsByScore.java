package dev.compileml4j.governance.compare;

import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Weighted sums of some figures at each score, so that they can be totalled up to a line that is known only after the scan. When
 * there are too many scores for the memory allowed, neighbours are merged by dropping their last bits. How far that goes depends only
 * on the scores, and not on their order.
 */
final class SumsByScore {
    private static final int MOST_SUMS = 1 << 20;
    private static final int FEWEST_SCORES = 2_048;

    private final int figures;
    private final int mostScores;

    /** The weight comes after the figures. */
    private NavigableMap<Long, double[]> sums = new TreeMap<>();

    private int droppedBits;

    SumsByScore(int figures) {
        this.figures = figures;
        // An entry of the map costs about as much as twelve sums.
        mostScores = Math.max(FEWEST_SCORES, MOST_SUMS / (figures + 12));
    }

    void add(double score, double weight, double[] ofRow) {
        long bits = Double.doubleToLongBits(score + 0.0);
        long ascending = bits ^ ((bits >> 63) >>> 1);
        double[] sum = sums.computeIfAbsent(ascending >> droppedBits, key -> new double[figures + 1]);
        for (int figure = 0; figure < figures; figure++) {
            sum[figure] += weight * ofRow[figure];
        }
        sum[figures] += weight;
        while (sums.size() > mostScores) {
            NavigableMap<Long, double[]> merged = new TreeMap<>();
            sums.forEach((key, part) -> merged.merge(key >> 1, part, (into, more) -> plus(into, more, 1)));
            sums = merged;
            droppedBits++;
        }
    }

    /** Over the safest rows that have this weight together. Those at the line count in equal part. */
    double[] overSafest(double weight, boolean higherIsSafer) {
        double[] total = new double[figures + 1];
        for (double[] sum : (higherIsSafer ? sums.descendingMap() : sums).values()) {
            plus(total, sum, Math.max(0, Math.min(1, (weight - total[figures]) / sum[figures])));
        }
        return total;
    }

    private static double[] plus(double[] into, double[] more, double share) {
        for (int at = 0; at < into.length; at++) {
            into[at] += share * more[at];
        }
        return into;
    }
}
