package dev.compileml4j.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PointsTest {
    private static final ConformanceCase TYPICAL = new ConformanceCase("typical");
    private static final Json.Obj FIELD = new Points(150, 600, 50, 20, true).toJson();

    private static Artifact withField(Json field) throws IOException {
        return Artifacts.seal(Artifacts.internals(Artifact.load(TYPICAL.artifact()))
                .document()
                .with("points", field));
    }

    private static Batch batchOf(Decider decider, double[] row) {
        Batch batch = decider.newBatch(1);
        batch.score(
                IntStream.range(0, row.length)
                        .mapToObj(j -> new double[] {row[j]})
                        .toArray(double[][]::new),
                0,
                1);
        return batch;
    }

    @Test
    void pointsAreTheOffsetLessTheLatentOnEveryPath() throws IOException {
        Decider decider = Decider.of(withField(FIELD));
        List<double[]> rows = TYPICAL.rows();
        List<JsonNode> expected = TYPICAL.expected();
        assertThat(expected).anyMatch(payload -> payload.get("latent_int").asLong() > 150);
        for (int index = 0; index < rows.size(); index++) {
            long points = 150 - expected.get(index).get("latent_int").asLong();
            double[] row = rows.get(index);
            assertThat(decider.score(row).points()).hasValue(points);
            assertThat(TestJson.parse(decider.decide(row).toJson())
                            .get("points")
                            .asLong())
                    .isEqualTo(points);
            assertThat(batchOf(decider, row).points(0)).isEqualTo(points);
        }
    }

    @Test
    void anotherToolsFieldOfThatNameGivesNoPoints() throws IOException {
        double[] row = TYPICAL.rows().get(0);
        for (Json field : List.of(Json.of("gold"), Json.object().with("offset", 150))) {
            Decider decider = Decider.of(withField(field));
            assertThat(decider.artifact().hasPoints()).isFalse();
            assertThat(decider.score(row).points()).isEmpty();
            assertThat(decider.decide(row).toJson()).doesNotContain("\"points\"");
            assertThatThrownBy(() -> batchOf(decider, row).points(0)).hasMessageContaining("without points");
        }
    }

    @Test
    void aNewerOrFaultyFieldIsRefused() {
        assertThatThrownBy(() -> withField(Json.object().with("compileml4j_points", 2)))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContaining("need a newer release");
        assertThatThrownBy(() -> withField(FIELD.with("offset", Json.of(1.5)))).hasMessageContaining("points.offset");
        assertThatThrownBy(() -> withField(FIELD.with("offset", Long.MIN_VALUE)))
                .hasMessageContaining("points.offset");
        assertThatThrownBy(() -> withField(FIELD.with("pdo", 0))).hasMessageContaining("points.pdo");
    }
}
