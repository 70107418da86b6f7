package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FairnessCommandIT {
    private static final String RECIPE = """
            outcome: bad
            prohibited: [sex, birthplace]
            style: scorecard
            columns:
              age: {cuts: [30, 61], points: [0, 20, %d]}
              job: {groups: [[nurse], [driver]], points: [0, 10]}
            """;

    @TempDir
    Path folder;

    private Workspace space;

    /** The job nearly gives the sex away, and the birthplace has too many values to screen. */
    @BeforeEach
    void aBook() throws IOException {
        space = new Workspace(folder);
        Random random = new Random(3);
        StringBuilder book = new StringBuilder("age,job,debt,sex,birthplace,bad\n");
        for (int row = 0; row < 600; row++) {
            boolean nurse = random.nextBoolean();
            int debt = random.nextInt(100);
            book.append(String.join(
                    ",",
                    String.valueOf(20 + random.nextInt(55)),
                    nurse ? "nurse" : "driver",
                    String.valueOf(debt),
                    nurse == (random.nextInt(10) > 0) ? "f" : "m",
                    "town " + row % 150,
                    random.nextInt(150) < debt ? "1\n" : "0\n"));
        }
        Files.writeString(folder.resolve("book.csv"), book);
    }

    private String out(String command) {
        return Run.succeeding(space.arguments(command)).out();
    }

    private void compile(int pointsFrom62) throws IOException {
        Files.writeString(folder.resolve("recipe.yaml"), String.format(Locale.ROOT, RECIPE, pointsFrom62));
        out("compile --csv book.csv --recipe recipe.yaml --out out.json");
    }

    @Test
    void scoringReproducesARefutationAndARecipeMendsIt() throws IOException {
        compile(15);
        List<Long> points = out("fairness out.json --format text")
                .lines()
                .filter(line -> line.startsWith("{"))
                .map(record -> Run.succeeding("score", folder.resolve("out.json"), "--record", record)
                        .out())
                .map(decision -> TestJson.parse(decision).get("points").asLong())
                .toList();
        assertThat(points).containsExactly(points.get(0), points.get(0) - 5);
        assertThat(Run.failing(2, space.arguments("fairness out.json --cutoff 500")))
                .contains("--cutoff needs --data");

        compile(20);
        assertThat(TestJson.parse(out("fairness out.json"))
                        .at("/age_rule/verdict")
                        .asText())
                .isEqualTo("holds");
    }

    @Test
    void everyProhibitedColumnIsScreened() throws IOException {
        compile(20);
        String options = " out.json --csv book.csv --group-col age --group-cuts 25,62 --cutoff 500";
        Run run = Run.succeeding(space.arguments("fairness" + options + " --format text"));
        assertThat(run.out()).contains("Possible proxies of \"sex\", by strength from 0 to 1: \"job\"", "62 and over");
        assertThat(run.err()).contains("No input is screened as a proxy of \"birthplace\"", "--group-cuts");
        assertThat(out("report" + options + " --out -"))
                .contains("62 and over", "Possible proxies of &quot;sex&quot;")
                .doesNotContain("town ");
        assertThat(out("report out.json --csv book.csv --out -")).contains("Possible proxies of &quot;sex&quot;");
    }
}
