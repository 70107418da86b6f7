package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every command that reads a table treats each way of saving it alike. */
class TableFormsIT {
    private static final String BOOK = Workspace.book();
    private static final String TRAINING = " --csv t.csv --trees 2 --depth 1 --ignore id,sex,";

    private static Workspace space;

    @BeforeAll
    static void prepare(@TempDir Path folder) throws IOException {
        space = Workspace.create(folder);
        Run.succeeding(space.arguments("score decision.json --csv book.csv --rejects none.csv --out numbered.jsonl"));
    }

    static Stream<String> commands() {
        return Stream.of(
                "compile" + TRAINING + "teacher --y-col bad --weight-col weight --out -",
                "sweep" + TRAINING + "weight,bad --teacher-col teacher --n-bands 3",
                "score decision.json --csv t.csv --keep id",
                "predict --model model.json --csv t.csv --keep id",
                "recalibrate decision.json --csv t.csv --y-col bad --weight-col weight --out -",
                "validate decision.json --csv t.csv --y-col bad",
                "audit decision.json --decisions log.jsonl --csv t.csv",
                "monitor decision.json --reference t.csv --current t.csv --y-col bad",
                "fairness decision.json --csv t.csv --group-col sex --cutoff 500 --y-col bad",
                "report decision.json --csv t.csv --y-col bad --group-col sex --cutoff 500 --out -",
                "waterfall decision.json --csv t.csv --row 79");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aSavedFormGivesTheResultOfTheCleanFile(String command) throws IOException {
        Run clean = run(command, BOOK.getBytes(UTF_8));
        assertThat(clean.out()).as(clean.err()).isNotEmpty();
        String excel =
                "\ufeff" + BOOK.replace(',', '\t').replace("\n", "\r\n\r\n").replace("\town\t", "\t\" own \"\t");
        String pandas = BOOK.replaceAll("(?m)^(0+(\\d+),)", "$2,$1")
                .replaceFirst("^", ",")
                .replaceAll("(?m),([01])$", ",$1.0");
        for (Run saved :
                List.of(run(command, gzip(excel)), run(command + " --encoding UTF-16", pandas.getBytes(UTF_16)))) {
            assertThat(saved.out()).as(saved.err()).isEqualTo(clean.out());
        }
        // The report and the waterfall show an applicant's cells as they are written.
        if (!command.startsWith("report") && !command.startsWith("waterfall")) {
            String german = BOOK.replace(',', ';')
                    .replace('.', ',')
                    .replace(";;", ";#N/A;")
                    .replaceAll("(?<=[1-9]|[1-9]0)000;", "e+03;")
                    .replaceAll("(?m);([01])$", ";$1,0")
                    .replace('\n', '\r');
            Run saved = run(command, german.getBytes(UTF_8));
            assertThat(saved.out()).as(saved.err()).isEqualTo(clean.out());
        }
    }

    @ParameterizedTest
    @MethodSource("commands")
    void whatIsPassedOverIsReported(String command) throws IOException {
        Run run = run(command, ("Loans, March\n" + BOOK + ",,,,,,,,,,,\n").getBytes(UTF_8));
        assertThat(run.err()).contains("took line 2 as the header", "skipped 1 row", "line 83");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aDamagedFileGetsItsCause(String command) throws IOException {
        Map<String, String> causes = Map.of(
                BOOK.replace("debt_ratio", "age"),
                "duplicate column name",
                BOOK.replace("\n005,", "\n005,,"),
                "line 7: ragged row",
                BOOK.replace("\n005,", "\n\"005,"),
                "line 7: unclosed quote",
                BOOK.replace("\n005,0.", "\n005,O."),
                "is not a number",
                BOOK.replaceFirst("\n005,[^,]*", "\n005,\"1,234\""),
                "--decimal",
                BOOK.replace("rent", "lou\u00e9"),
                "--encoding",
                "PK\u0003\u0004\u0014\0",
                "the workbook is cut short",
                "PAR1\u0015\u0004",
                "Parquet");
        for (Map.Entry<String, String> damage : causes.entrySet()) {
            // With a log that numbers its rows, the audit names a bad row among its differences.
            Run run = run(
                    command.replace("log.jsonl", "numbered.jsonl"),
                    damage.getKey().getBytes(ISO_8859_1));
            assertThat(run.exitCode()).as(damage.getValue()).isOne();

            assertThat(run.err() + run.out()).contains(damage.getValue());
        }
    }

    @ParameterizedTest
    @MethodSource("commands")
    void anAbsentColumnGetsTheNearestName(String command) throws IOException {
        Run run = run(
                command,
                BOOK.replace("utilization", "utilisation")
                        .replace("weight", "wieght")
                        .getBytes(UTF_8));
        assertThat(run.exitCode()).isOne();
        assertThat(run.err()).containsAnyOf("Did you mean \"utilisation\"?", "Did you mean \"wieght\"?");
    }

    @Test
    void noCsvThatIsWrittenHoldsAFormula() throws IOException {
        String book = BOOK.replace("id,", "@id,").replace("\n000,", "\n=1+1,").replace("\n001,", "\n-1.5,");
        Files.writeString(space.folder().resolve("t.csv"), book);
        for (String command : List.of("score decision.json", "predict --model model.json")) {
            assertThat(space.run(command + " --csv t.csv --keep @id").out().replace('\n', ','))
                    .contains(",'@id,", ",'=1+1,", ",-1.5,", ",002,")
                    .doesNotContain(",=");
        }
        assertThat(run("score decision.json --csv t.csv --rejects - --out o.csv", (book + "+A1,-x\n").getBytes(UTF_8))
                        .out())
                .contains(",'@id,", ",'+A1,'-x\n");
    }

    private static Run run(String command, byte[] table) throws IOException {
        Files.write(space.folder().resolve("t.csv"), table);
        return space.run(command);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
