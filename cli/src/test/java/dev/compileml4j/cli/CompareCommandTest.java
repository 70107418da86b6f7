package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On compiled artifacts, through the flags. The figures themselves are tested in governance. */
class CompareCommandTest {
    @TempDir
    static Path folder;

    private static Workspace space;

    @BeforeAll
    static void compile() throws IOException {
        space = Workspace.create(folder);
        card("first", "30, 0");
        card("second", "30, -7");
    }

    private static void card(String name, String points) throws IOException {
        Files.writeString(folder.resolve(name + ".yaml"), """
                outcome: {column: bad}
                style: scorecard
                points: {base: 600, odds: 50, pdo: 20}
                only: [utilization]
                columns:
                  utilization: {cuts: [0.5], points: [%s], missing: reject}
                """.formatted(points));
        out("compile --csv book.csv --recipe " + name + ".yaml --out " + name + ".json");
    }

    private static String out(String command) {
        return Run.succeeding(space.arguments(command)).out();
    }

    private static JsonNode json(String command) {
        return TestJson.parse(out(command));
    }

    /** The base is refitted around the edit, so only the width of the range is known in advance. */
    @Test
    void aHandEditIsShownAsTypedAndItsRecordsMoveAsFarAsProved() {
        JsonNode changes = json("compare first.json second.json").get("changes");
        assertThat(changes.at("/tables/0/bins/1/move/points").asDouble()).isCloseTo(-7, within(1e-9));
        assertThat(changes.at("/tables/0/bins/0/changed").asBoolean()).isFalse();
        JsonNode points = changes.at("/bounds/points");
        assertThat(points.at("/highest/bound").asInt()
                        - points.at("/lowest/bound").asInt())
                .isEqualTo(7);
        ToIntFunction<String> score = name -> TestJson.parse(
                        Run.succeeding("score", folder.resolve(name), "--record", points.at("/lowest/record"))
                                .out())
                .get("points")
                .asInt();
        assertThat(score.applyAsInt("second.json") - score.applyAsInt("first.json"))
                .isEqualTo(points.at("/lowest/bound").asInt());
        assertThat(out("compare first.json second.json --format text")).startsWith("CHANGED: 1 bin of utilization");
    }

    @Test
    void actionsMoveAsEachPolicyDecidesThem() {
        out("policy first.json --csv book.csv --approval-rate 40% --out old.json");
        out("policy decision.json --csv book.csv --approval-rate 70% --out new.json");
        List<List<Boolean>> approved = Stream.of("old.json", "new.json")
                .map(name -> out("score " + name + " --csv book.csv --format jsonl")
                        .lines()
                        .map(line -> TestJson.parse(line).get("action").asText().equals("approve"))
                        .toList())
                .toList();
        JsonNode table = json("compare old.json new.json --csv book.csv").get("table");
        assertThat(table.at("/action_migration/rows/2/0").asLong())
                .isPositive()
                .isEqualTo(IntStream.range(0, 80)
                        .filter(row ->
                                !approved.get(0).get(row) && approved.get(1).get(row))
                        .count());
        assertThat(table.at("/swap_sets/approved_by_challenger/rows").asDouble())
                .isCloseTo(Collections.frequency(approved.get(0), true), within(1e-9));
    }

    @Test
    void aColumnOfPdsIsAChampion() {
        JsonNode table =
                json("compare decision.json --champion-col teacher --champion-higher riskier --csv book.csv --y-col bad --segment-col sex --weight-col weight")
                        .get("table");
        assertThat(table.at("/champion_column/holds_pds").asBoolean()).isTrue();
        assertThat(table.at("/champion/calibration/rows").asInt()).isEqualTo(80);
        assertThat(table.get("segments")).hasSize(2);
        assertThat(table.get("weight_column").asText()).isEqualTo("weight");
    }

    @Test
    void theReportHasTheSectionOnlyWithAChampion() {
        String report = "report decision.json --csv book.csv --y-col bad --out -";
        assertThat(out(report)).doesNotContain("id=\"comparison\"");
        assertThat(out(report + " --champion first.json")).contains("id=\"comparison\"", "Swap sets at 80.0% approval");
        assertThat(out(report + " --champion-col teacher --champion-higher riskier"))
                .contains("read as riskier, as stated");
    }

    @ParameterizedTest
    @CsvSource({
        "first.json, give two artifacts",
        "first.json second.json --champion-col teacher --csv book.csv, give only one artifact",
        "first.json second.json --y-col bad, --y-col needs --data",
        "first.json second.json --csv book.csv --segment-col sex, --segment-col needs --y-col",
        "first.json second.json --csv book.csv --champion-higher safer, --champion-higher needs --champion-col",
        "first.json second.json --csv book.csv --cutoff 400 --approval-rate 50%, not both"
    })
    void refusesWrongUsage(String arguments, String message) {
        Run run = space.run("compare " + arguments);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }
}
