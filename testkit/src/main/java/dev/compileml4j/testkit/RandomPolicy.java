package dev.compileml4j.testkit;

import static dev.compileml4j.testkit.TestJson.items;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Adds a seeded policy to any artifact of depth 2 or less. Its sentences need not be true: it is for holding one
 * implementation of notices to another. It has shared codes, flags with codes of their own, silent values, columns in no
 * reason, and awkward text. Seal the result with {@code Artifacts.seal(JsonReader.read(json))}.
 */
public final class RandomPolicy {
    private static final List<String> TEXTS =
            List.of("is low", "isn't \"high\", 100% \\ {{x}}", "--; /* é 名 */ ??/", "a\nb", "x".repeat(150));

    private final ObjectNode artifact;
    private final LiteralRuntime runtime;
    private final List<String> names;
    private final Random random;
    private final Map<String, ArrayNode> partsByCode = new LinkedHashMap<>();
    private final int codes;
    private final int silentOneIn;
    private final long referenceHalfMicro;

    private RandomPolicy(String artifactJson, long seed) {
        artifact = (ObjectNode) TestJson.parse(artifactJson);
        runtime = new LiteralRuntime(artifactJson);
        names = items(artifact.at("/features/names")).map(JsonNode::asText).toList();
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        codes = 1 + 2 * names.size();
        silentOneIn = random.nextBoolean() ? 2 : 8;
        // References of 0 give ties, and large ones leave nothing adverse.
        long largestLeaf = items(artifact.at("/model/trees"))
                .flatMap(tree -> items(tree.get("value_micro")))
                .mapToLong(leaf -> Math.abs(leaf.asLong()))
                .max()
                .orElse(0);
        referenceHalfMicro = random.nextInt(3) * largestLeaf;
    }

    /** The artifact's document with a policy, and without its hash. The cutoffs lie near the baseline's score. */
    public static String addedTo(String artifactJson, long seed) {
        return new RandomPolicy(artifactJson, seed).json();
    }

    private String json() {
        List<String> plain = new ArrayList<>(names);
        items(artifact.at("/features/meta"))
                .filter(input -> input.has("compileml4j_encoding"))
                .forEach(input -> {
                    List<String> features = Stream.concat(
                                    Stream.of(input.get("feature"), input.path("missing_flag")),
                                    items(input.path("special_values")).map(special -> special.path("flag")))
                            .filter(JsonNode::isTextual)
                            .map(JsonNode::asText)
                            .toList();
                    plain.removeAll(features);
                    addColumn(input, features);
                });
        plain.forEach(name -> addColumn(TestJson.MAPPER.createObjectNode().put("column", name), List.of(name)));
        double[] gaps = new double[names.size()];
        Arrays.fill(gaps, Double.NaN);
        long middle = runtime.decidePerTree(gaps).latentInt();
        long step = artifact.get("scale").asLong() / 50;
        ObjectNode policy = artifact.putObject("policy")
                .put("compileml4j_policy", 1)
                .put("cutoff", middle)
                .put("refer_from", Math.max(0, middle - random.nextInt(3) * step))
                .put("reference", "average");
        List<String> used = List.copyOf(partsByCode.keySet());
        policy.put("fifth", used.isEmpty() || random.nextInt(4) == 0 ? null : used.get(random.nextInt(used.size())));
        policy.putObject("last_resort")
                .put("code", "OTHER")
                .put("message", "The score is short.")
                .put("generated", true);
        ArrayNode reasons = policy.putArray("reasons");
        partsByCode.forEach(
                (code, parts) -> reasons.addObject().put("code", code).set("parts", parts));
        artifact.remove("artifact_hash");
        return artifact.toString();
    }

    private void addColumn(JsonNode input, List<String> features) {
        if (random.nextInt(12) == 0) {
            return;
        }
        int together = random.nextBoolean() ? features.size() : 1;
        addPart(input, features.subList(0, together), features.get(0));
        features.stream().skip(together).forEach(flag -> addPart(input, List.of(flag), features.get(0)));
    }

    private void addPart(JsonNode input, List<String> features, String ownFeature) {
        ObjectNode part = partsByCode
                .computeIfAbsent("N'" + random.nextInt(codes), code -> TestJson.MAPPER.createArrayNode())
                .addObject()
                .put("column", input.get("column").asText())
                .putPOJO("features", features)
                .put("reference_half_micro", random.nextLong(-referenceHalfMicro, referenceHalfMicro + 1));
        int sentences = 1 + random.nextInt(4);
        for (int sentence = 0; sentence < sentences; sentence++) {
            part.withArray("sentences")
                    .addObject()
                    .put("subject", "some")
                    .put(
                            "message",
                            "F" + names.indexOf(features.get(0)) + "." + sentence + " "
                                    + TEXTS.get(random.nextInt(TEXTS.size())))
                    .put("generated", false);
        }
        double[] cuts = cuts(input, names.indexOf(ownFeature))
                .filter(cut -> random.nextBoolean())
                .toArray();
        part.putPOJO("cuts", cuts);
        part.putPOJO("ranges", positions(cuts.length + 1, sentences));
        part.putPOJO("special", positions(input.path("special_values").size(), sentences));
        part.put("missing", positions(1, sentences).get(0));
    }

    /** Between a category's codes, or else the thresholds of the trees. */
    private DoubleStream cuts(JsonNode input, int feature) {
        if (input.has("categories")) {
            return IntStream.range(1, input.get("categories").size()).mapToDouble(code -> code - 0.5);
        }
        return items(artifact.at("/model/trees"))
                .flatMapToDouble(tree -> IntStream.range(0, tree.get("feature").size())
                        .filter(node -> tree.get("feature").get(node).asInt() == feature)
                        .mapToDouble(node -> tree.get("threshold").get(node).asDouble() + 0.0))
                .sorted()
                .distinct();
    }

    private List<Integer> positions(int count, int sentences) {
        return Stream.generate(() -> random.nextInt(silentOneIn) == 0 ? null : (Integer) random.nextInt(sentences))
                .limit(count)
                .toList();
    }
}
