package dev.compileml4j.compiler.fit;

import dev.compileml4j.stats.logistic.Logistic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Rows as distilled trees score them, beside the probabilities that their teacher gives. */
final class TeacherMatch {
    /** A difference matters if on average it moves the PD by the first, or by the second as a share of the mean PD. */
    private static final double MATERIAL_PD = 0.01;

    private static final double MATERIAL_SHARE = 0.1;

    /** A teacher that gives 0 or 1 would ask for any amount. */
    private static final double LARGEST_OFFSET = 8;

    private static final int HALVINGS = 30;

    private record MatchedRow(double logOdds, double taught, double weight) {}

    private final List<MatchedRow> rows = new ArrayList<>();

    /** A row to which the teacher gives NaN is left out. */
    void add(double logOdds, double taught, double weight) {
        if (!Double.isNaN(taught) && weight > 0) {
            rows.add(new MatchedRow(logOdds, taught, weight));
        }
    }

    int size() {
        return rows.size();
    }

    static boolean isMaterial(double pdChange, double meanPd) {
        return Math.abs(pdChange) > Math.min(MATERIAL_PD, MATERIAL_SHARE * meanPd);
    }

    /** By how much the teacher's mean PD is the higher, once the trees' log-odds have this added. */
    double shortfall(double offset) {
        return mean(row -> row.taught() - Logistic.probability(row.logOdds() + offset));
    }

    /** The root of the mean squared difference in PD. */
    double typicalError() {
        return Math.sqrt(mean(row -> StrictMath.pow(row.taught() - Logistic.probability(row.logOdds()), 2)));
    }

    /** The log-odds to add so that the two have one mean PD; 0 if they do not differ materially. */
    double offset() {
        if (rows.isEmpty() || !isMaterial(shortfall(0), mean(MatchedRow::taught))) {
            return 0;
        }
        double low = -LARGEST_OFFSET;
        double high = LARGEST_OFFSET;
        for (int step = 0; step < HALVINGS; step++) {
            double middle = (low + high) / 2;
            if (shortfall(middle) > 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return (low + high) / 2;
    }

    private double mean(ToDoubleFunction<MatchedRow> figure) {
        double sum = 0;
        double weight = 0;
        for (MatchedRow row : rows) {
            sum += row.weight() * figure.applyAsDouble(row);
            weight += row.weight();
        }
        return sum / weight;
    }
}
