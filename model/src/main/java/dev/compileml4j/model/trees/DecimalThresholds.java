package dev.compileml4j.model.trees;

import dev.compileml4j.runtime.spec.InputPrecision;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Shortens a model's thresholds so that every input with at most as many decimals keeps its route. */
public final class DecimalThresholds {
    private DecimalThresholds() {}

    /** The result compares inputs as they are, even where the model first rounds them to {@code float32}. */
    public static TreeEnsemble apply(TreeEnsemble model, int decimals, boolean float32) {
        InputPrecision precision = float32 ? InputPrecision.FLOAT32 : InputPrecision.FLOAT64;
        return new TreeEnsemble(
                model.base(),
                model.trees().stream()
                        .map(tree -> tree.map(
                                feature -> feature, threshold -> largestGoingLeft(precision.fold(threshold), decimals)))
                        .toList());
    }

    /** The decimal just above can still read as a double that is at most the threshold, as 0.3 does. */
    private static double largestGoingLeft(double threshold, int decimals) {
        BigDecimal exact = new BigDecimal(threshold);
        double above = exact.setScale(decimals, RoundingMode.CEILING).doubleValue();
        return above <= threshold
                ? above
                : exact.setScale(decimals, RoundingMode.FLOOR).doubleValue();
    }
}
