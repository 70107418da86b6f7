package dev.compileml4j.runtime;

import static dev.compileml4j.runtime.Documents.setting;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.testkit.ConformanceCase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArtifactTest {
    private static final String STUMP = """
            [{"feature": [0, -2, -2], "threshold": [%s, 0, 0], "left": [1, -1, -1], "right": [%s, -1, -1],
              "value_micro": [0, 1, 2]}]""";

    private static void assertRefused(Consumer<ObjectNode> change, String... words) {
        assertThatThrownBy(() -> Documents.edited(change))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContainingAll(words);
    }

    private static Consumer<ObjectNode> stump(String threshold, String right) {
        return setting("model", "trees", STUMP.replaceFirst("%s", threshold).replaceFirst("%s", right));
    }

    @Test
    void anIntegerThresholdIsComparedExactly() {
        // 2^53 + 3 lies between two doubles, and the nearest is the one above it.
        Decider decider = Decider.of(Documents.edited(stump("9007199254740995", "2")));
        assertThat(decider.score(new double[] {0x1p53 + 2, 0, 0, 0}).rawMicro()).isEqualTo(500_001);
        assertThat(decider.score(new double[] {0x1p53 + 4, 0, 0, 0}).rawMicro()).isEqualTo(500_002);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            runtime     | top_k         | -1                   | runtime.top_k
            runtime     | attribution   | "shap"               | runtime.attribution
            reasons     | x0            | {"suppress": []}     | reasons.x0.suppress
            reasons     | x0            | {"code": {}}         | reasons.x0.code
            features    | display_names | {"x0": 1}            | features.display_names.x0
            features    | meta          | [{"compileml4j_encoding": 3}] | newer release
            features    | meta          | [{"compileml4j_encoding": 1, "column": "a", "feature": "b"}] | features.meta[0].feature
            calibration | f_micro       | []                   | calibration.f_micro
            bands       | edges_int     | [0, 1.0]             | bands.edges_int[1]
            """)
    void aFaultIsNamedByItsPath(String section, String key, String json, String expected) {
        assertRefused(setting(section, key, json), expected);
    }

    @Test
    void aNodeWithTwoParentsIsRefused() {
        assertRefused(stump("0.5", "1"), "model.trees[0]", "reached twice");
    }

    @Test
    void anotherWritersMetaIsIgnored() {
        for (String meta : List.of("{\"a\": 1}", "[1, [], {\"type\": \"text_category\"}]", "\"text\"", "null")) {
            assertThat(Documents.edited(setting("features", "meta", meta)).inputNames())
                    .containsExactly("x0", "x1", "x2", "x3");
        }
    }

    @Test
    void contentSurvivesSealing() throws IOException {
        for (ConformanceCase valid : ConformanceCase.all()) {
            Decider original = Decider.load(valid.artifact());
            Decider resealed = Decider.of(Artifacts.seal(Artifacts.content(original.artifact())));
            for (double[] row : valid.rows()) {
                assertThat(resealed.decide(row)
                                .toJson()
                                .replace(
                                        resealed.artifact().hash(),
                                        original.artifact().hash()))
                        .isEqualTo(original.decide(row).toJson());
            }
        }
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndingsChangeNothing() throws IOException {
        Artifact artifact = Documents.edited(document -> {});
        byte[] saved = ("\uFEFF" + artifact.toJson().replace("\n", "\r\n")).getBytes(UTF_8);
        assertThat(Artifact.load(new ByteArrayInputStream(saved))).isEqualTo(artifact);
    }
}
