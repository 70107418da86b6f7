package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.LiteralPolicyColumns;
import dev.compileml4j.testkit.RandomPolicy;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The action and the notice in the CSV that {@code score} writes. */
class ScorePolicyTest {
    private static final ConformanceCase TYPICAL = new ConformanceCase("typical");
    private static final Path STORED = Repository.fixture("compatibility/v2");
    private static final Pattern CELL = Pattern.compile("(?:\"((?:[^\"]++|\"\")*+)\"|([^,\n]*))([,\n])");

    @TempDir
    Path folder;

    private Path save(String json) throws IOException {
        Path file = folder.resolve("policy.json");
        Artifacts.seal(JsonReader.read(json)).save(file);
        return file;
    }

    private static List<List<String>> score(Object... arguments) {
        List<Object> command = new ArrayList<>(List.of("score"));
        command.addAll(List.of(arguments));
        List<List<String>> rows = new ArrayList<>();
        List<String> row = new ArrayList<>();
        for (Matcher cell = CELL.matcher(Run.succeeding(command.toArray()).out()); cell.find(); ) {
            row.add(cell.group(1) == null ? cell.group(2) : cell.group(1).replace("\"\"", "\""));
            if (cell.group(3).equals("\n")) {
                rows.add(row);
                row = new ArrayList<>();
            }
        }
        return rows;
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 1", "3, 5", "4, 0"})
    void theLastColumnsAreTheLiteralNoticeWhateverTheTopK(long seed, int topK) throws IOException {
        String json = RandomPolicy.addedTo(Files.readString(TYPICAL.artifact()), seed);
        List<Map<String, String>> expected =
                TYPICAL.rows().stream().map(new LiteralPolicyColumns(json)::of).toList();
        List<List<String>> rows = score(save(json), "--csv", TYPICAL.rowsCsv(), "--top-k", topK);

        assertThat(expected).map(row -> row.get("action")).contains("approve", "decline");
        assertThat(rows)
                .hasSize(1 + expected.size())
                .allMatch(row -> row.size() == rows.get(0).size());
        assertThat(rows.get(0)).endsWith(expected.get(0).keySet().toArray(String[]::new));
        for (int row = 0; row < expected.size(); row++) {
            assertThat(rows.get(row + 1))
                    .endsWith(expected.get(row).values().stream()
                            .map(text -> Objects.toString(text, ""))
                            .toArray(String[]::new));
        }
    }

    @Test
    void aPolicyMovesNoColumnAndLosesNoKeptOne() throws IOException {
        Path plain = STORED.resolve("decision.json");
        Path policy = save(RandomPolicy.addedTo(Files.readString(plain), 1));
        Path book = Files.writeString(
                folder.resolve("book.csv"),
                Files.readString(STORED.resolve("applicants.csv")).replace("loan_id", "action"));
        List<String> before =
                score(plain, "--csv", book, "--keep", "action", "--no-explain").get(0);
        List<List<String>> after = score(policy, "--csv", book, "--keep", "action", "--no-explain");

        assertThat(String.join(",", after.get(0)))
                .isEqualTo(String.join(",", before).replace(",action,", ",input_action,") + ",action");
        assertThat(after.get(1).get(before.indexOf("action"))).isEqualTo("L05000");
        assertThat(after.stream().skip(1).map(row -> row.get(before.size())))
                .contains("approve", "decline")
                .isSubsetOf("approve", "refer", "decline");
    }

    @Test
    void aSpreadsheetRunsNoCodeOrMessage() throws IOException {
        String json = RandomPolicy.addedTo(Files.readString(TYPICAL.artifact()), 1)
                .replace("\"message\":\"F", "\"message\":\"=F")
                .replace("\"N'", "\"@N");
        assertThat(score(save(json), "--csv", TYPICAL.rowsCsv()).stream().flatMap(List::stream))
                .anyMatch(cell -> cell.startsWith("'=F"))
                .anyMatch(cell -> cell.startsWith("'@N"))
                .noneMatch(cell -> cell.startsWith("=") || cell.startsWith("@"));
    }
}
