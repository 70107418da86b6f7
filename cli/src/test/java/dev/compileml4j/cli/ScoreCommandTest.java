package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScoreCommandTest {
    private static final Path ARTIFACT = new ConformanceCase("one-feature").artifact();

    @TempDir
    Path folder;

    private Object[] score(String table, Object... flags) throws IOException {
        Path csv = Files.writeString(folder.resolve("book.csv"), table, StandardCharsets.ISO_8859_1);
        return Stream.concat(Stream.of("score", ARTIFACT, "--csv", csv), Stream.of(flags))
                .toArray();
    }

    @Test
    void columnsComeInTheDocumentedOrder() throws IOException {
        String table = "id,x00,pd\n1,0.5,0.1\n";
        assertThat(Run.succeeding(score(table, "--top-k", 1, "--contributions", "--keep", "ID,pd"))
                        .out())
                .startsWith("row,band,latent_int,pd,pd_ppm,raw_micro,reason_neg_1_code,reason_neg_1_impact,"
                        + "reason_pos_1_code,reason_pos_1_impact,impact_x00,artifact_hash,id,input_pd\n");
        assertThat(Run.succeeding(score("x00\n", "--no-explain")).out())
                .isEqualTo("row,band,latent_int,pd,pd_ppm,raw_micro,artifact_hash\n");
    }

    @Test
    void keptCellsStayWhatTheyWere() throws IOException {
        String table = "id,note,sum,x00\n007,\"=A1\n\"\"b\"\"\",-12.5,1\n";
        assertThat(Run.succeeding(score(table, "--keep", "id,note,sum")).out())
                .endsWith(",007,\"'=A1\n\"\"b\"\"\",-12.5\n");
        JsonNode payload = TestJson.parse(Run.succeeding(score(table, "--keep", "id,note", "--format", "jsonl"))
                .out());
        assertThat(payload.get("kept")).hasToString("{\"id\":\"007\",\"note\":\"=A1\\n\\\"b\\\"\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void anyThreadCountWritesTheSameBytes(String format) throws IOException {
        String table = IntStream.range(0, 13_000)
                .mapToObj(row -> "\"a\r\n" + row + "\"," + StrictMath.sin(row) + "\n")
                .collect(Collectors.joining("", "id,x00\n", ""));
        String one = Run.succeeding(score(table, "--keep", "id", "--format", format, "--threads", 1))
                .out();
        String many = Run.succeeding(score(table, "--keep", "id", "--format", format, "--threads", 5))
                .out();
        assertThat(one.lines().count()).isEqualTo(format.equals("csv") ? 26_001 : 13_000);
        assertThat(many.equals(one)).isTrue();
    }

    @Test
    void badRowsGoToTheRejectsAndKeepTheirNumbers() throws IOException {
        Path rejects = folder.resolve("rejects.csv");
        Path out = folder.resolve("log.jsonl");
        Run run = Run.succeeding(score("id,x00\na,1\nb,1O\nc,1,2\nd,2\n", "--rejects", rejects, "--out", out));
        assertThat(run.err()).contains("rejected 2 of 4 rows", "Scored 2 rows");
        assertThat(Files.readAllLines(out))
                .map(line -> TestJson.parse(line).get("row").asInt())
                .containsExactly(0, 3);
        List<String> lines = Files.readAllLines(rejects);
        assertThat(lines).hasSize(3).startsWith("row,line,cause,id,x00");
        assertThat(lines.get(1)).startsWith("1,3,").contains("not a number").endsWith(",b,1O");
        assertThat(lines.get(2)).startsWith("2,4,").contains("ragged").endsWith(",c,1,2");
    }

    @Test
    void aFailureLeavesEveryFileAsItWas() throws IOException {
        Path out = Files.writeString(folder.resolve("out.csv"), "old");
        Path book = folder.resolve("book.csv");
        String table = "id,x00\n" + "a,1\n".repeat(12_000) + "b,1O\n";
        assertThat(Run.failing(1, score(table, "--out", out))).contains("book.csv, line 12002", "\"x00\"");
        assertThat(Run.failing(1, score(table, "--out", book))).contains("same file");
        assertThat(Run.failing(1, score(table, "--out", out, "--rejects", out))).contains("same file");
        assertThat(Run.failing(1, score(table, "--rejects", book))).contains("same file");
        assertThat(out).hasContent("old");
        assertThat(book).hasContent(table);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("book.csv", "out.csv");
    }

    @Test
    void theTableFlagsSettleAnAmbiguousFile() throws IOException {
        String clean = Run.succeeding(score("x00\n1.234\nNA\n")).out();
        Object[] flags = {"--delimiter", "^", "--decimal", ",", "--encoding", "latin1", "--empty-rows", "keep"};
        assertThat(Run.succeeding(score("caf\u00e9^x00\n1^1,234\n^\n", flags)).out())
                .isEqualTo(clean);
    }

    @Test
    void aTypedRowMayStartWithAMinusOrBeEmpty() {
        for (String value : List.of("-0.3", "-3e-1", "")) {
            JsonNode payload = TestJson.parse(Run.succeeding("score", ARTIFACT, "--features", value, "--no-explain")
                    .out());
            assertThat(payload.has("band") && !payload.has("reasons_negative")).isTrue();
        }
    }

    @Test
    void textIsNotWrittenUnderAWorkbooksName() throws IOException {
        Path workbook = folder.resolve("decisions.XLSX");
        assertThat(Run.failing(1, score("x00\n1\n", "--out", workbook))).contains("ends in .csv");
        assertThat(workbook).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --features 1                 | either --data
            --explain --no-explain       | either --explain
            --no-explain --contributions | drop --no-explain
            --top-k -1                   | negative
            --threads 0                  | at least 1
            --format xml                 | csv, jsonl or parquet
            --rejects -                  | standard output
            --encoding klingon           | windows-1252
            --delimiter ab               | one character
            --decimal dot                | point or comma
            --topk 2                     | Did you mean --top-k?
            book.csv                     | given with --data
            """)
    void wrongUsageIsExplained(String flags, String cause) throws IOException {
        assertThat(Run.failing(2, score("x00\n1\n", (Object[]) flags.split(" "))))
                .contains(cause);
    }
}
