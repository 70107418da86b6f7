package dev.compileml4j.model.trees;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Shortens a model's thresholds so that every input with at most as many decimals keeps its route. */
public final class DecimalThresholds {
    private DecimalThresholds() {}

    /**
     * The threshold to write for a cut. The decimal just above can still read as a double that is at most the cut, as 0.3
     * does.
     */
    public static double largestGoingLeft(double threshold, int decimals) {
        BigDecimal exact = new BigDecimal(threshold);
        double above = exact.setScale(decimals, RoundingMode.CEILING).doubleValue();
        return above <= threshold
                ? above
                : exact.setScale(decimals, RoundingMode.FLOOR).doubleValue();
    }
}
