package dev.compileml4j.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.TestJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Thousands of randomly damaged artifacts. */
class DamagedArtifactIT {
    @Test
    @Timeout(120)
    void damagedBytesGiveTheSameArtifactOrOurError() throws IOException {
        Path file = new ConformanceCase("awkward-text").artifact();
        Artifact original = Artifact.load(file);
        byte[] bytes = Files.readAllBytes(file);
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 3000; trial++) {
            byte[] damaged = Arrays.copyOf(bytes, trial % 10 == 0 ? 1 + random.nextInt(bytes.length) : bytes.length);
            damaged[random.nextInt(trial % 7 == 0 ? Math.min(4, damaged.length) : damaged.length)] =
                    (byte) random.nextInt(256);
            try {
                assertThat(Artifact.load(new ByteArrayInputStream(damaged))).isEqualTo(original);
            } catch (ArtifactException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(2500);
    }

    /** Each is hashed afresh, so that it reaches the structure checks. What they let through must decide rightly. */
    @Test
    @Timeout(120)
    void aChangedValueGivesOurErrorOrTheLiteralDecisions() {
        List<String> values = List.of(
                "null",
                "0",
                "1",
                "-1",
                "-2",
                "3",
                "0.5",
                "1e400",
                "9223372036854775807",
                "-9223372036854775808",
                "\"\"",
                "[]",
                "{}",
                "true");
        Random random = new Random(2);
        int accepted = 0;
        for (int trial = 0; trial < 3000; trial++) {
            JsonNode document =
                    TestJson.parse(RandomArtifact.ordinary(3, 2, trial).json());
            replaceOne(document, values.get(random.nextInt(values.size())), random);
            String json =
                    document.toString().replace("\"@", "").replace("@\"", "").replace("\\", "");
            Decider decider;
            try {
                decider = Decider.of(Documents.seal(json));
            } catch (ArtifactException e) {
                continue;
            }
            accepted++;
            LiteralRuntime literal = new LiteralRuntime(json);
            for (double[] row : EdgeRows.of(json, 5, trial)) {
                assertThat(EngineTest.integers(decider, decider.decide(row)))
                        .as(json)
                        .isEqualTo(literal.decide(row));
            }
        }
        assertThat(accepted).isBetween(100, 2000);
    }

    /** The value goes in between @ marks, as text, so that it reaches the loader as it is spelt. */
    private static void replaceOne(JsonNode document, String value, Random random) {
        List<Runnable> changes = new ArrayList<>();
        collectChanges(document, "@" + value + "@", changes);
        changes.get(random.nextInt(changes.size())).run();
    }

    private static void collectChanges(JsonNode node, String value, List<Runnable> changes) {
        if (node instanceof ObjectNode object) {
            object.fieldNames().forEachRemaining(name -> changes.add(() -> object.put(name, value)));
        } else if (node instanceof ArrayNode array) {
            for (int i = 0; i < Math.min(array.size(), 7); i++) {
                int index = i;
                changes.add(() -> array.set(index, value));
            }
        }
        node.forEach(child -> collectChanges(child, value, changes));
    }
}
