package dev.compileml4j.governance.measure;

import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The mean raw score of some rows less that of others, split by feature. Means are fractions, so each amount is also
 * given as a numerator over one denominator, and the features' numerators and the residual's add up to the total's.
 *
 * @param features every feature, from the largest amount in either direction to the smallest
 * @param residual what belongs to no feature: exactly 0 unless a tree is deeper than 2
 * @param denominator twice the product of the two row counts, or of the two weights once they are scaled to whole numbers
 */
public record ScoreGap(Amount total, List<Part> features, Amount residual, BigInteger denominator) {
    /** Each feature's points, by its name, in the order of {@link #features}. */
    public Map<String, Double> featurePoints() {
        Map<String, Double> byName = new LinkedHashMap<>();
        features.forEach(part -> byName.put(part.feature(), part.amount().points()));
        return Collections.unmodifiableMap(byName);
    }

    /**
     * A positive amount is towards more risk.
     *
     * @param points on the display scale, rounded to a double
     * @param microNumerator over the gap's denominator, the exact amount in micro units
     */
    public record Amount(double points, BigInteger microNumerator) {}

    /** The difference in one feature's mean contribution. The label is its display name, or else its name. */
    public record Part(String feature, String label, Amount amount) {}
}
