package dev.compileml4j.model.trees;

import dev.compileml4j.runtime.spec.InputPrecision;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.IntStream;

/** Shortens a model's thresholds so that every input with at most as many decimals keeps its route. */
public final class DecimalThresholds {
    private DecimalThresholds() {}

    /** The result compares inputs as they are, even where the model first rounds them to {@code float32}. */
    public static FloatModel apply(FloatModel model, int decimals, boolean float32) {
        return new FloatModel(
                model.base(),
                model.trees().stream()
                        .map(tree -> apply(tree, decimals, float32))
                        .toList());
    }

    private static FloatTree apply(FloatTree tree, int decimals, boolean float32) {
        int nodes = tree.nodeCount();
        return new FloatTree(
                IntStream.range(0, nodes).map(tree::feature).toArray(),
                IntStream.range(0, nodes)
                        .mapToDouble(node ->
                                float32 ? InputPrecision.FLOAT32.fold(tree.threshold(node)) : tree.threshold(node))
                        .map(threshold -> largestGoingLeft(threshold, decimals))
                        .toArray(),
                IntStream.range(0, nodes).map(tree::left).toArray(),
                IntStream.range(0, nodes).map(tree::right).toArray(),
                IntStream.range(0, nodes).mapToDouble(tree::value).toArray());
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
