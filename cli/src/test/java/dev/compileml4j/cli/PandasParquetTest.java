package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands on files that pandas wrote. */
class PandasParquetTest {
    private static final Path MODEL = Repository.root().resolve("docs/example.json");
    private static final Path BOOK = Repository.fixture("parquet/pandas/book.parquet");
    private static final Path BOOK_CSV = Repository.fixture("parquet/pandas/book.csv");
    private static final String KEPT = "id,opened,month,tenure,income,late";

    @TempDir
    Path folder;

    @Test
    void keptZonesPeriodsAndDurationsComeBackWithTheirMeaning() {
        Path kept = folder.resolve("kept.pq");
        Run.succeeding("score", MODEL, "--data", BOOK, "--keep", KEPT, "--out", kept);
        assertThat(kept).binaryContent().startsWith('P', 'A', 'R', '1');
        assertThat(Run.succeeding("score", MODEL, "--data", kept, "--keep", KEPT)
                        .out())
                .contains("2024-04-01 00:00:00+02:00,2024-04,943 days")
                .isEqualTo(Run.succeeding("score", MODEL, "--data", BOOK_CSV, "--keep", KEPT)
                        .out());
    }

    @ParameterizedTest
    @CsvSource({"n.parquet.gz, is not packed again", "n.parquet.snappy, is not packed again", "n.orc, written as text"})
    void textIsNotWrittenUnderTheNameOfAnotherFormat(String name, String cause) {
        assertThat(Run.failing(1, "score", MODEL, "--data", BOOK, "--out", folder.resolve(name)))
                .contains(cause);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"audit", "monitor"})
    void parquetIsNoDecisionLog(String command) {
        assertThat(Run.of(command, MODEL, "--decisions", BOOK).err()).contains("is Parquet", "JSON Lines", "--log");
    }

    @Test
    void orcAndAFolderOfCsvAreCalledWhatTheyAre() throws IOException {
        assertThat(Run.failing(1, "score", MODEL, "--data", Repository.fixture("parquet/pandas/book.orc")))
                .contains("an ORC file");
        Files.copy(BOOK_CSV, folder.resolve("part-0.csv"));
        assertThat(Run.failing(1, "score", MODEL, "--data", folder)).contains("only Parquet is read from a folder");
    }
}
