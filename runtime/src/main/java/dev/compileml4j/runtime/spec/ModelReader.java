package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonWriter;
import java.math.BigDecimal;
import java.util.List;

/** Reads and checks the document's {@code model} section. */
record ModelReader(int featureCount, int treeCount) {
    static Model read(JsonField model, int featureCount) {
        model.get("kind").requireText(ArtifactContent.MODEL_KIND);
        JsonField declared = model.get("n_features");
        if (declared.integer() != featureCount) {
            throw declared.problem("is " + declared.integer() + ", but features.names has " + featureCount);
        }
        List<JsonField> trees = model.get("trees").items();
        if (trees.size() > Limits.MAX_TREES) {
            throw model.get("trees").problem("has " + trees.size() + " trees; the limit is " + Limits.MAX_TREES);
        }
        ModelReader reader = new ModelReader(featureCount, trees.size());
        return new Model(
                model.get("micro_scale").integer(1, Limits.MAX_MICRO_SCALE),
                model.get("base_micro").integer(-Limits.MAX_SUM_MICRO, Limits.MAX_SUM_MICRO),
                model.get("input_precision").constantOr(InputPrecision.FLOAT64, InputPrecision::spelling),
                trees.stream().map(reader::tree).toList(),
                model.get("monotone_constraints").readOr(List.of(), reader::directions));
    }

    private List<Integer> directions(JsonField field) {
        return field.items(featureCount, "feature").stream()
                .map(direction -> (int) direction.integer(-1, 1))
                .toList();
    }

    private Tree tree(JsonField tree) {
        int[] feature =
                tree.get("feature").items().stream().mapToInt(this::feature).toArray();
        int nodes = feature.length;
        double[] threshold = tree.get("threshold").items(nodes, "node").stream()
                .mapToDouble(ModelReader::threshold)
                .toArray();
        long[] valueMicro = tree.get("value_micro").items(nodes, "node").stream()
                .mapToLong(this::valueMicro)
                .toArray();
        int[] left = children(tree.get("left"), nodes);
        int[] right = children(tree.get("right"), nodes);
        try {
            return new Tree(feature, threshold, left, right, valueMicro);
        } catch (IllegalArgumentException e) {
            throw tree.problem("is not a usable tree: " + e.getMessage());
        }
    }

    private int feature(JsonField field) {
        long feature = field.integer();
        if (feature != Tree.LEAF && (feature < 0 || feature >= featureCount)) {
            throw field.problem(
                    "is " + feature + ", which is neither -2 (a leaf) nor one of the " + featureCount + " features");
        }
        return (int) feature;
    }

    /** An integer literal that no double equals is rounded down, which keeps {@code x <= threshold} exact. */
    private static double threshold(JsonField field) {
        double nearest = field.number();
        if (field.value() instanceof Json.Real) {
            return nearest;
        }
        BigDecimal literal = new BigDecimal(JsonWriter.compact(field.value()));
        return new BigDecimal(nearest).compareTo(literal) > 0 ? Math.nextDown(nearest) : nearest;
    }

    private long valueMicro(JsonField field) {
        long largest = Limits.MAX_SUM_MICRO / treeCount;
        long value = field.integer();
        if (value < -largest || value > largest) {
            throw field.problem(
                    "is " + value + ", but " + treeCount + " trees times the largest leaf must not exceed 10^15");
        }
        return value;
    }

    private static int[] children(JsonField field, int nodes) {
        return field.items(nodes, "node").stream()
                .mapToInt(child -> (int) child.integer(Integer.MIN_VALUE, Integer.MAX_VALUE))
                .toArray();
    }
}
