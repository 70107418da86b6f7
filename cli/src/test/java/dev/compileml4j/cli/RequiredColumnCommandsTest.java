package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recipe rejects the gaps of {@code bureau}, and not those of {@code late}. */
class RequiredColumnCommandsTest {
    private static Workspace space;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        Random random = new Random(2);
        List<String> lines = new ArrayList<>(List.of("bureau,late,bad"));
        for (int row = 0; row < 600; row++) {
            int bureau = 500 + random.nextInt(300);
            int late = random.nextInt(4);
            lines.add(bureau + "," + late + "," + (late + (bureau < 650 ? 2 : 0) + random.nextGaussian() > 3.5));
        }
        Files.write(folder.resolve("book.csv"), lines);
        Files.writeString(folder.resolve("recipe.yaml"), "columns: {bureau: {missing: reject}}");
        Files.writeString(folder.resolve("new.csv"), "bureau,late\n700,\n,1\n");
        space = new Workspace(folder);
        Run.succeeding(
                space.arguments("compile --csv book.csv --y-col bad --recipe recipe.yaml --depth 1 --out a.json"));
        Run.succeeding(space.arguments("recalibrate a.json --csv book.csv --y-col bad --out b.json"));
    }

    @Test
    void scoringRefusesOnlyThatGapEvenAfterRecalibrating() {
        for (String command : List.of("score a.json --csv new.csv", "score b.json --encoded --csv new.csv")) {
            assertThat(Run.failing(1, space.arguments(command)))
                    .contains("line 3", "\"bureau\"", "missing policy is reject");
        }
    }

    @Test
    void inspectSaysSo() {
        assertThat(TestJson.parse(space.run("inspect a.json").out()).get("encodings"))
                .map(input -> input.get("column").asText() + " "
                        + input.path("required").asBoolean())
                .containsExactlyInAnyOrder("bureau true", "late false");
    }

    @Test
    void theScorecardHasNoLineForThatGap() {
        assertThat(space.run("scorecard a.json --format csv").out().lines().filter(line -> line.contains(",missing,")))
                .anyMatch(line -> line.contains("late"))
                .noneMatch(line -> line.contains("bureau"));
    }
}
