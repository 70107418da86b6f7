package dev.compileml4j.compiler.profile;

import dev.compileml4j.stats.binning.Thresholds;
import dev.compileml4j.stats.ranking.DistinctValues;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The places where a number may be cut, from its values alone: the roundest number near each quantile. */
final class RoundCuts {
    private RoundCuts() {}

    /** Ascending, with about {@code step} cases between neighbours. A value with more than that may stand alone. */
    static double[] of(DistinctValues values, List<Tally> ofValue, double step) {
        // By the number of values up to the cut, so that no two cuts divide the rows alike.
        SortedMap<Integer, Double> cuts = new TreeMap<>();
        int from = 0;
        double cases = 0;
        for (int value = 0; value + 1 < values.size(); value++) {
            boolean besideCommon =
                    ofValue.get(value).reaches(step) || ofValue.get(value + 1).reaches(step);
            cases += ofValue.get(value).cases();
            if (besideCommon || cases >= step || value + 2 == values.size()) {
                double low = Math.max(values.value(besideCommon ? value : from), -Double.MAX_VALUE);
                double high = Math.min(values.value(value + 1), Double.MAX_VALUE);
                if (low < high) {
                    double cut = Thresholds.roundest(low, high);
                    cuts.put(values.indexOf(Math.nextUp(cut)), cut);
                }
                from = value + 1;
                cases = 0;
            }
        }
        return cuts.values().stream().mapToDouble(Double::doubleValue).toArray();
    }
}
