package dev.compileml4j.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.TestJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Thousands of randomly damaged artifacts, each of which is known beforehand to be sound or not. */
class DamagedArtifactIT {
    private static final ObjectReader STRICT =
            new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final String MAX = "9223372036854775807";
    private static final String MIN = "-9223372036854775808";
    private static final List<String> SMALL_INTEGERS = List.of("0", "1", "-1", "-2", "3");
    private static final List<String> VALUES =
            List.of("null", "0", "1", "-1", "-2", "3", "0.5", "1e400", MAX, MIN, "\"\"", "[]", "{}", "true");

    @Test
    @Timeout(120)
    void damagedBytesAreRefusedUnlessTheyStillSpellTheSameDocument() throws IOException {
        Path file = new ConformanceCase("awkward-text").artifact();
        Artifact original = Artifact.load(file);
        byte[] bytes = Files.readAllBytes(file);
        JsonNode document = STRICT.readTree(bytes);
        Random random = new Random(1);
        for (int seed = 0; seed < 3000; seed++) {
            byte[] damaged = Arrays.copyOf(bytes, seed % 10 == 0 ? 1 + random.nextInt(bytes.length) : bytes.length);
            damaged[random.nextInt(seed % 7 == 0 ? Math.min(4, damaged.length) : damaged.length)] =
                    (byte) random.nextInt(256);
            if (spells(damaged, document)) {
                assertThat(Artifact.load(new ByteArrayInputStream(damaged))).isEqualTo(original);
            } else {
                assertThatThrownBy(() -> Artifact.load(new ByteArrayInputStream(damaged)), "case %d", seed)
                        .isInstanceOf(ArtifactException.class);
            }
        }
    }

    private static boolean spells(byte[] bytes, JsonNode document) {
        try {
            return document.equals(STRICT.readTree(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString()));
        } catch (IOException notJson) {
            return false;
        }
    }

    /** Each is hashed afresh, so that it reaches the structure checks. What they let through must decide rightly. */
    @Test
    @Timeout(120)
    void aChangedValueIsRefusedUnlessTheFormatAllowsItThere() {
        Random random = new Random(2);
        for (int seed = 0; seed < 3000; seed++) {
            JsonNode document =
                    TestJson.parse(RandomArtifact.ordinary(3, 2, seed).json());
            String value = VALUES.get(random.nextInt(VALUES.size()));
            List<String> pointers = pointersBelow("", document);
            String pointer = pointers.get(random.nextInt(pointers.size()));
            boolean allowed = allows(document, pointer, value);
            String json = replaced(document, pointer, value);
            if (!allowed) {
                assertThatThrownBy(() -> Documents.seal(json), "%s = %s", pointer, value)
                        .isInstanceOf(ArtifactException.class);
                continue;
            }
            Decider decider = Decider.of(Documents.seal(json));
            LiteralRuntime literal = new LiteralRuntime(json);
            for (double[] row : EdgeRows.of(json, 5, seed)) {
                assertThat(EngineTest.integers(decider, decider.decide(row)))
                        .as(json)
                        .isEqualTo(literal.decide(row));
            }
        }
    }

    /** The format's rules for these values, in a document of three features and two full trees of depth 2. */
    private static boolean allows(JsonNode document, String pointer, String value) {
        boolean small = SMALL_INTEGERS.contains(value);
        boolean integer = small || isOneOf(value, MAX, MIN);
        boolean onLeaf =
                document.at(pointer.replaceFirst("/(left|right)/", "/feature/")).asInt() == -2;
        return switch (pointer.replaceAll("/x?\\d+", "/*")) {
            case "/metadata" -> true;
            case "/scale" -> value.equals("1");
            case "/model/n_features" -> value.equals("3");
            case "/model/trees" -> value.equals("[]");
            case "/model/base_micro", "/model/trees/*/value_micro/*" -> small;
            case "/model/trees/*/threshold/*", "/features/baseline/*" -> integer || value.equals("0.5");
            // A split may become a leaf, but a leaf has no children to become a split with.
            case "/model/trees/*/feature/*" -> value.equals("-2") || (!onLeaf && isOneOf(value, "0", "1"));
            // A leaf's children are never read. The root may skip its left child for node 3, which is below that.
            case "/model/trees/*/left/*", "/model/trees/*/right/*" ->
                onLeaf
                        ? small
                        : value.equals(document.at(pointer).asText())
                                || (pointer.endsWith("/left/0") && value.equals("3"));
            case "/calibration/f_micro/*" -> small && keepsOrder(document, pointer, value, true);
            case "/calibration/pd_ppm/*" ->
                isOneOf(value, "0", "1", "3") && keepsOrder(document, pointer, value, false);
            case "/bands/edges_int/*" -> (small || value.equals(MAX)) && keepsOrder(document, pointer, value, true);
            case "/bands/labels/*", "/features/names/*" -> value.equals("\"\"");
            case "/calibration", "/reasons", "/reasons/*" -> isOneOf(value, "null", "{}");
            case "/reasons/*/code" -> !isOneOf(value, "[]", "{}");
            case "/reasons/*/suppress" -> !isOneOf(value, "[]", "{}", "1e400");
            case "/runtime/top_k" -> isOneOf(value, "null", "0", "1", "3");
            case "/runtime/whitebox_max_depth" -> isOneOf(value, "3", MAX);
            case "/runtime/exact_attribution" -> value.equals("true");
            case "/model/input_precision",
                    "/calibration/mode",
                    "/bands/boundary",
                    "/features/missing_policy",
                    "/runtime/attribution" -> value.equals("null");
            default -> false;
        };
    }

    private static boolean isOneOf(String value, String... choices) {
        return List.of(choices).contains(value);
    }

    private static boolean keepsOrder(JsonNode document, String pointer, String value, boolean strictly) {
        long[] items = document.at(parent(pointer))
                .valueStream()
                .mapToLong(JsonNode::asLong)
                .toArray();
        items[Integer.parseInt(lastStep(pointer))] = Long.parseLong(value);
        return Arrays.equals(items, Arrays.stream(items).sorted().toArray())
                && (!strictly || Arrays.stream(items).distinct().count() == items.length);
    }

    /** Only the first items of an array are listed, so that the long calibration table does not crowd out the rest. */
    private static List<String> pointersBelow(String pointer, JsonNode node) {
        List<String> children = new ArrayList<>();
        node.fieldNames().forEachRemaining(name -> children.add(pointer + "/" + name));
        for (int index = 0; node.isArray() && index < Math.min(node.size(), 7); index++) {
            children.add(pointer + "/" + index);
        }
        List<String> all = new ArrayList<>(children);
        children.forEach(child -> all.addAll(pointersBelow(child, node.at("/" + lastStep(child)))));
        return all;
    }

    /** The value goes in as raw text, so that it reaches the loader as it is spelt. */
    private static String replaced(JsonNode document, String pointer, String value) {
        JsonNode raw = ((ObjectNode) document).rawValueNode(new RawValue(value));
        if (document.at(parent(pointer)) instanceof ArrayNode array) {
            array.set(Integer.parseInt(lastStep(pointer)), raw);
        } else {
            ((ObjectNode) document.at(parent(pointer))).set(lastStep(pointer), raw);
        }
        return document.toString();
    }

    private static String parent(String pointer) {
        return pointer.substring(0, pointer.lastIndexOf('/'));
    }

    private static String lastStep(String pointer) {
        return pointer.substring(pointer.lastIndexOf('/') + 1);
    }
}
