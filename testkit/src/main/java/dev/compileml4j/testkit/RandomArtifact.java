package dev.compileml4j.testkit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Random;

/**
 * A seeded artifact document with no hash yet. Seal it with {@code Artifacts.seal(JsonReader.read(json))}.
 *
 * @param leafMicro leaves lie between this and its negative
 * @param irregular whether to vary what an ordinary model holds fixed: tree shapes, scales, precision, calibration mode,
 *     the size of thresholds, and ties among leaves
 */
public record RandomArtifact(int features, int trees, int depth, long leafMicro, boolean irregular, long seed) {
    private static final long[][] SCALES = {{1000, 1_000_000}, {1000, 1000}, {7, 21}, {1, 1 << 20}, {100, 1_000_000_000}
    };
    private static final double[] ODD_THRESHOLDS = {
        0.0,
        -0.0,
        Double.MIN_VALUE,
        -Double.MIN_VALUE,
        1e-45,
        16_777_217,
        Float.MAX_VALUE,
        -Float.MAX_VALUE,
        1e39,
        -1e39,
        Double.MAX_VALUE,
        -Double.MAX_VALUE
    };

    /** Full depth-2 trees on features that are about standard normal, with scores that mostly stay unclamped. */
    public static RandomArtifact ordinary(int features, int trees, long seed) {
        return new RandomArtifact(features, trees, 2, (long) (250_000 / Math.sqrt(Math.max(trees, 1))), false, seed);
    }

    /** Small, of any shape up to this depth. */
    public static RandomArtifact irregular(int depth, long seed) {
        Random random = new Random(~seed * 0x9E3779B97F4A7C15L);
        long[] leafSizes = {3, 2_000, 50_000, 50_000, 10_000_000, 10_000_000_000_000L};
        return new RandomArtifact(
                1 + random.nextInt(12),
                random.nextInt(60),
                depth,
                leafSizes[random.nextInt(leafSizes.length)],
                true,
                seed);
    }

    public String json() {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        long[] scales = SCALES[irregular ? random.nextInt(SCALES.length) : 0];
        ObjectNode artifact = TestJson.MAPPER
                .createObjectNode()
                .put("artifact_type", "compileml.decision_artifact")
                .put("schema_version", 2)
                .put("scale", scales[0]);
        putModel(artifact.putObject("model"), scales[1], random);
        if (!irregular || random.nextInt(4) > 0) {
            putCalibration(artifact.putObject("calibration"), scales[1], random);
        }
        putBands(artifact.putObject("bands"), scales[0], random);
        putFeatures(artifact, random);
        artifact.putObject("runtime")
                .put("attribution", "pairwise_interaction_int")
                .put("top_k", irregular ? random.nextInt(7) : 5)
                .put("whitebox_max_depth", depth)
                .put("exact_attribution", depth <= 2);
        artifact.putObject("metadata");
        return artifact.toString();
    }

    private void putModel(ObjectNode model, long microScale, Random random) {
        model.put("kind", "tree_ensemble_int")
                .put("micro_scale", microScale)
                .put("base_micro", microScale / 2)
                .put("n_features", features)
                .put("input_precision", irregular && random.nextBoolean() ? "float32" : "float64");
        ArrayNode array = model.putArray("trees");
        for (int t = 0; t < trees; t++) {
            addNode(array.addObject(), depth, random);
        }
    }

    private int addNode(ObjectNode tree, int levels, Random random) {
        boolean leaf = levels == 0 || (irregular && random.nextInt(6) == 0);
        int node = tree.withArray("feature").size();
        tree.withArray("feature").add(leaf ? -2 : random.nextInt(features));
        tree.withArray("threshold").add(leaf ? 0.0 : value(random));
        tree.withArray("value_micro").add(leaf ? random.nextLong(-leafMicro, leafMicro + 1) : 0);
        tree.withArray("left").add(-1);
        tree.withArray("right").add(-1);
        if (!leaf) {
            tree.withArray("left").set(node, addNode(tree, levels - 1, random));
            tree.withArray("right").set(node, addNode(tree, levels - 1, random));
        }
        return node;
    }

    /** Few enough distinct values that thresholds repeat, and baselines fall on them. */
    private double value(Random random) {
        if (irregular && random.nextInt(10) == 0) {
            return ODD_THRESHOLDS[random.nextInt(ODD_THRESHOLDS.length)];
        }
        return Math.round(random.nextGaussian() * 10) / 10.0;
    }

    private void putCalibration(ObjectNode table, long microScale, Random random) {
        table.put("mode", irregular && random.nextInt(3) == 0 ? "step" : "linear_int");
        long[] knots = random.longs(irregular ? 1 + random.nextInt(12) : 40, 0, microScale + 1)
                .distinct()
                .sorted()
                .toArray();
        table.putPOJO("f_micro", knots);
        table.putPOJO(
                "pd_ppm", random.longs(knots.length, 0, 1_000_001).sorted().toArray());
    }

    private void putBands(ObjectNode bands, long scale, Random random) {
        ArrayNode edges = bands.putArray("edges_int").add(0);
        random.longs(irregular ? random.nextInt(10) : 9, 1, scale + 1)
                .distinct()
                .sorted()
                .forEach(edges::add);
        edges.add(scale + 1);
        ArrayNode labels = bands.putArray("labels");
        for (int band = 1; band < edges.size(); band++) {
            labels.add("G" + band);
        }
        bands.put("boundary", "left_closed_right_open");
    }

    private void putFeatures(ObjectNode artifact, Random random) {
        ObjectNode section = artifact.putObject("features").put("missing_policy", "baseline");
        ObjectNode reasons = artifact.putObject("reasons");
        for (int j = 0; j < features; j++) {
            section.withArray("names").add("x" + j);
            section.withArray("baseline").add(irregular ? value(random) : 0.0);
            if (random.nextBoolean()) {
                reasons.putObject("x" + j).put("code", "R" + j).put("suppress", random.nextInt(5) == 0);
            }
        }
    }
}
