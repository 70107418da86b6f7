package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecourseCommandTest {
    private static final int ROWS = 600;

    @TempDir
    static Path folder;

    private static Path book;
    private static Path artifact;
    private static List<String> lines;

    /** Written as in Germany, with a unit. A heavy weight lies on the rows with 4 or 5 late payments. */
    @BeforeAll
    static void compile() throws IOException {
        Random random = new Random(2);
        lines = new ArrayList<>(List.of("id;use;late;home;weight;bad"));
        for (int row = 0; row < ROWS; row++) {
            int tenths = random.nextInt(1000);
            int late = random.nextInt(6);
            boolean rents = random.nextBoolean();
            boolean bad = random.nextInt(1000) < tenths * 0.4 + late * 60 + (rents ? 250 : 0);
            lines.add(String.join(
                    ";",
                    "a" + row,
                    tenths / 10 + "," + tenths % 10 + "%",
                    "" + late,
                    rents ? "rent" : "own",
                    late > 3 ? "9" : "1",
                    bad ? "1" : "0"));
        }
        book = Files.write(folder.resolve("book.csv"), lines);
        artifact = folder.resolve("decision.json");
        Run.succeeding(
                "compile", "--csv", book, "--y-col", "bad", "--ignore", "id,weight", "--trees", 20, "--out", artifact);
    }

    private static Run recourse(Path table, String options) {
        return Run.of(Stream.concat(Stream.of("recourse", artifact, "--csv", table), Stream.of(options.split(" ")))
                .toArray());
    }

    private static List<JsonNode> answers(Run run) {
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out().lines().map(TestJson::parse).toList();
    }

    @Test
    void scoringEachChangedRecordGivesWhatWasPromised() throws IOException {
        String options =
                "--change USE:down,late:down,home --limit use=10.. --max-change late=2 --allow home=own --cutoff 400 --keep id";
        Run run = recourse(book, options);
        List<JsonNode> answers = answers(run);
        List<String> changed = new ArrayList<>(List.of("use,late,home"));
        for (int row = 0; row < ROWS; row++) {
            JsonNode answer = answers.get(row);
            JsonNode changes = answer.get("changes");
            String[] cells = lines.get(row + 1).replace(',', '.').split(";", -1);
            assertThat(answer.get("row").asInt()).isEqualTo(row);
            assertThat(answer.at("/kept/id").asText()).isEqualTo(cells[0]);
            assertThat(changes.path("use").asText("10")).matches("[1-9]\\d(\\.[1-9])?");
            assertThat(Integer.parseInt(cells[2])
                            - Integer.parseInt(changes.path("late").asText(cells[2])))
                    .isBetween(0, 2);
            changed.add(changes.path("use").asText(cells[1]) + ","
                    + changes.path("late").asText(cells[2]) + ","
                    + changes.path("home").asText(cells[3]));
        }
        Path table = Files.write(folder.resolve("changed.csv"), changed);
        List<JsonNode> scores = answers(Run.of("score", artifact, "--csv", table, "--format", "jsonl"));

        for (int row = 0; row < ROWS; row++) {
            boolean reachable = answers.get(row).get("reachable").asBoolean();
            JsonNode score = scores.get(row).get("latent_int");
            assertThat(score).isEqualTo(answers.get(row).at(reachable ? "/after/latent_int" : "/before/latent_int"));
            assertThat(score.asInt() < 400).isEqualTo(reachable);
        }
        assertThat(answers)
                .hasSize(ROWS)
                .anyMatch(answer -> answer.get("changes").size() > 1);
        assertThat(run.err()).isEmpty();
        assertThat(recourse(book, options + " --threads 1").out()).isEqualTo(run.out());
    }

    @Test
    void theCompilerRecordsSpreadsByWeight() throws IOException {
        Path weighted = folder.resolve("weighted.json");
        Path table = Files.write(
                folder.resolve("far.csv"),
                lines.stream().map(line -> line.replace(";5;", ";50;")).toList());
        Run.succeeding(
                "compile",
                "--csv",
                table,
                "--y-col",
                "bad",
                "--ignore",
                "id",
                "--weight-col",
                "weight",
                "--trees",
                20,
                "--out",
                weighted);
        JsonNode spreads = TestJson.parse(Files.readString(weighted)).at("/metadata/number_spreads");

        // By weight the median is 4, and 9 in 13 of the others are at 50.
        assertThat(spreads.get("late").toString()).isEqualTo("{\"spread\":46.0,\"step\":1.0}");
        assertThat(spreads.at("/use/step").asDouble()).isEqualTo(0.1);
    }

    @Test
    void oneRecordIsAnsweredInWordsAndDrawn() {
        String record = "{\"use\": 99.5, \"late\": 5, \"home\": \"rent\"}";
        Object[] options = {artifact, "--record", record, "--change", "use,late,home", "--band", "G01"};
        String words = Run.succeeding(Stream.of(new Object[] {"recourse", "--format", "text"}, options)
                        .flatMap(Stream::of)
                        .toArray())
                .out();
        String svg = Run.succeeding(Stream.concat(Stream.of("waterfall"), Stream.of(options))
                        .toArray())
                .out();

        assertThat(words).contains("Lower use from 99.5% to ").endsWith(", band G01.\n\n");
        assertThat(svg).contains("Lower use from 99.5% to ", "With the change: band G01");
    }

    @Test
    void anOlderArtifactTakesItsSpreadsFromTheTableAndListsABadRowOnce() throws IOException {
        ObjectNode document = (ObjectNode) TestJson.parse(Files.readString(artifact));
        document.putObject("metadata");
        Path older = folder.resolve("older.json");
        Artifacts.seal(JsonReader.read(document.toString())).save(older);
        List<String> withBadRow = new ArrayList<>(lines);
        withBadRow.add(2, "x;many;1;own;1;0");
        Path table = Files.write(folder.resolve("bad.csv"), withBadRow);
        Path rejects = folder.resolve("rejects.csv");

        Run run = Run.of(
                "recourse", older, "--csv", table, "--change", "use,late", "--cutoff", 400, "--rejects", rejects);

        assertThat(run.err()).contains("taken from these 600 rows", "--reference-table");
        assertThat(run.out().lines().limit(2))
                .map(line -> line.substring(0, 9))
                .containsExactly("{\"row\":0,", "{\"row\":2,");
        assertThat(answers(run))
                .map(answer -> answer.get("distance"))
                .isEqualTo(answers(recourse(book, "--change use,late --cutoff 400")).stream()
                        .map(answer -> answer.get("distance"))
                        .toList());
        assertThat(Files.readAllLines(rejects)).hasSize(2);
        assertThat(Run.failing(2, "recourse", older, "--features", "1,1,own", "--change", "use", "--cutoff", 400))
                .contains("--reference-table");
    }

    @Test
    void warnsWhenTheSearchIsCutShort() {
        Run run = recourse(book, "--change use,late --cutoff 400 --search-limit 1");

        assertThat(run.out()).contains("\"reachable\":null,\"status\":\"limit\"");
        assertThat(run.err()).contains("hit its limit", "--search-limit");
    }

    @Test
    void featuresHaveNoRecordToChange() {
        assertThat(Run.failing(
                        2,
                        "waterfall",
                        artifact,
                        "--features",
                        "1,1,1",
                        "--encoded",
                        "--change",
                        "use",
                        "--cutoff",
                        400))
                .contains("cannot take --encoded");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2 | --change use | no policy, so say what to reach with --band or --cutoff",
                "2 | --cutoff 400 | with --change",
                "2 | --change use --cutoff 400 --band G01 | give either --cutoff or --band",
                "1 | --change hme --cutoff 400 | Did you mean \"home\"?",
                "2 | --change home:up --cutoff 400 | --allow",
                "2 | --change use --cutoff 400 --limit use=5 | income=..90000",
                "2 | --change use --cutoff 400 --limit use=0...5 | cannot read",
                "2 | --change use --cutoff 400 --limit use=9..5 | no value to take from 9 to 5",
                "2 | --change use --cutoff 400 --limit late=..5 | --change does not name that column",
                "2 | --change use --cutoff 400 --step use=0 | above 0",
                "2 | --change use --cutoff 400 --max-change 5 | cannot read",
                "2 | --change home --cutoff 400 --allow home | housing=own,rent",
            })
    void refusesWithTheCause(int exitCode, String options, String message) {
        Run run = recourse(book, options);

        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.err()).contains(message);
        assertThat(run.out()).isEmpty();
    }
}
