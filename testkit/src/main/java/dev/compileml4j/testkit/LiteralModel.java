package dev.compileml4j.testkit;

import static dev.compileml4j.testkit.TestJson.items;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** The trees of an artifact, walked node by node, with no tables. */
final class LiteralModel {
    private static final class Tree {
        final int[] feature;
        final double[] threshold;
        final int[] left;
        final int[] right;
        final long[] valueMicro;
        final int[] distinctFeatures;

        Tree(JsonNode tree) {
            feature = items(tree.get("feature")).mapToInt(JsonNode::asInt).toArray();
            threshold = items(tree.get("threshold"))
                    .mapToDouble(Tree::largestDoubleAtMost)
                    .toArray();
            left = items(tree.get("left")).mapToInt(JsonNode::asInt).toArray();
            right = items(tree.get("right")).mapToInt(JsonNode::asInt).toArray();
            valueMicro =
                    items(tree.get("value_micro")).mapToLong(JsonNode::asLong).toArray();
            distinctFeatures =
                    Arrays.stream(feature).filter(j -> j != -2).distinct().toArray();
        }

        /** An integer literal is compared as the integer that it is. */
        private static double largestDoubleAtMost(JsonNode literal) {
            double value = literal.asDouble();
            boolean above = literal.isIntegralNumber() && new BigDecimal(value).compareTo(literal.decimalValue()) > 0;
            return above ? Math.nextDown(value) : value;
        }

        long walk(double[] x) {
            int node = 0;
            while (feature[node] != -2) {
                node = x[feature[node]] <= threshold[node] ? left[node] : right[node];
            }
            return valueMicro[node];
        }
    }

    private final long baseMicro;
    private final List<Tree> trees;

    LiteralModel(JsonNode model) {
        baseMicro = model.get("base_micro").asLong();
        trees = items(model.get("trees")).map(Tree::new).toList();
    }

    long score(double[] x) {
        long acc = baseMicro;
        for (Tree tree : trees) {
            acc += tree.walk(x);
        }
        return acc;
    }

    /** Rescores with each feature and each pair at the baseline. Fills {@code halfMicro}, and returns the score. */
    long attribute(double[] x, double[] baseline, long[] halfMicro) {
        long full = score(x);
        long[] without = new long[x.length];
        for (int j = 0; j < x.length; j++) {
            without[j] = score(reset(x, baseline, j, j));
            halfMicro[j] = 2 * (full - without[j]);
        }
        for (int i = 0; i < x.length; i++) {
            for (int j = i + 1; j < x.length; j++) {
                long interaction = full - without[i] - without[j] + score(reset(x, baseline, i, j));
                halfMicro[i] -= interaction;
                halfMicro[j] -= interaction;
            }
        }
        return full;
    }

    private static double[] reset(double[] x, double[] baseline, int i, int j) {
        double[] changed = x.clone();
        changed[i] = baseline[i];
        changed[j] = baseline[j];
        return changed;
    }

    /** The same sums tree by tree, over each tree's own features: at most 7 walks at depth 2, and no allocation in the loop. */
    long attributePerTree(double[] x, double[] baseline, long[] halfMicro) {
        double[] changed = x.clone();
        long[] without = new long[x.length];
        long raw = baseMicro;
        for (Tree tree : trees) {
            long full = tree.walk(x);
            raw += full;
            int[] features = tree.distinctFeatures;
            for (int a = 0; a < features.length; a++) {
                int i = features[a];
                changed[i] = baseline[i];
                without[a] = tree.walk(changed);
                halfMicro[i] += 2 * (full - without[a]);
                for (int b = 0; b < a; b++) {
                    int j = features[b];
                    changed[j] = baseline[j];
                    long interaction = full - without[a] - without[b] + tree.walk(changed);
                    changed[j] = x[j];
                    halfMicro[i] -= interaction;
                    halfMicro[j] -= interaction;
                }
                changed[i] = x[i];
            }
        }
        return raw;
    }
}
