package dev.compileml4j.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ParquetRefusalsTest {
    @TempDir
    Path folder;

    private Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("book.parquet"), bytes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            brotli    | a    | column "a": it is compressed with Brotli
            long-cell | a    | column "a": a cell has more than the limit of 2,000,000 bytes
            latin1    | a    | row 1: column "a": the text is not valid UTF-8
            nested    | home | column "home": it is nested
            nested    | tags | column "tags": it is nested
            nested    | half | column "half": its type is not read
            """)
    void namesTheColumnAndTheCause(String file, String column, String cause) {
        assertThatThrownBy(() -> Cells.column(Cells.fixture(file), column))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll(file + ".parquet", cause);
    }

    @Test
    void aNestedColumnThatIsNotUsedIsNamedInAWarning() {
        assertThat(Cells.column(Cells.fixture("nested"), "a")).containsExactly("5");
        try (TableReader reader = TableReader.open(TableSource.of(Cells.fixture("nested")))) {
            assertThat(Problem.messages(reader.notes())).endsWith("columns \"home\", \"tags\", \"half\"");
        }
    }

    @Test
    void aBadCellIsPlacedByItsRow() {
        try (TableReader reader = TableReader.open(TableSource.of(Cells.fixture("forms/snappy")))) {
            int text = reader.header().require("text", "the test");
            Records block = reader.next();
            assertThatThrownBy(() -> block.number(1, text))
                    .hasMessageContaining("snappy.parquet, row 1: column \"text\": \"own\" is not a number");
        }
    }

    @Test
    void aFileThatIsCutShortIsRefusedWhenItIsOpened() throws IOException {
        byte[] whole = Files.readAllBytes(Cells.fixture("a-integer"));
        for (int length = 5; length < whole.length; length++) {
            TableSource cut = TableSource.of(file(Arrays.copyOf(whole, length)));
            assertThatThrownBy(() -> TableReader.open(cut))
                    .isInstanceOf(TableException.class)
                    .hasMessageContaining("book.parquet: the Parquet data is cut short or damaged");
        }
    }

    /** Without a checksum, a changed value cannot be noticed. But nothing else than a refusal may be thrown. */
    @ParameterizedTest
    @MethodSource("dev.compileml4j.parquet.read.ParquetFormsTest#forms")
    void anyDamageGivesATableOrARefusal(String form) throws IOException {
        byte[] whole = Files.readAllBytes(Cells.fixture("forms/" + form));
        Random random = new Random(1);
        int refused = 0;
        for (int turn = 0; turn < Integer.getInteger("damage.turns", 60); turn++) {
            byte[] damaged = whole.clone();
            int at = random.nextInt(8, whole.length - 4);
            Arrays.fill(damaged, at, at + random.nextInt(1, 5), (byte) (turn % 3 == 0 ? -1 : random.nextInt()));
            try {
                assertThat(Cells.of(file(damaged))).hasSize(151);
            } catch (TableException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void aChecksumShowsAChangedValue() throws IOException {
        byte[] bytes = Files.readAllBytes(Cells.fixture("forms/checksums"));
        bytes[40] ^= 1;
        assertThatThrownBy(() -> Cells.of(file(bytes)))
                .hasMessageContainingAll("column \"int8\"", "a page does not match its checksum");
    }

    @Test
    void encryptionIsRefusedByName() {
        for (String file : List.of("encrypted", "encrypted-column")) {
            assertThatThrownBy(() -> Cells.of(Cells.fixture(file))).hasMessageContaining("is encrypted Parquet");
        }
    }

    @Test
    void aStreamIsRefused() throws IOException {
        Path packed = folder.resolve("book.parquet.gz");
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(Cells.fixture("a-integer"), gzip);
        }
        assertThatThrownBy(() -> Cells.of(packed)).hasMessageContaining("cannot be read from a pipe or from gzip");
    }

    @Test
    void aFileThatIsReplacedWhileItIsReadIsRefused() throws IOException {
        Path book = file(Files.readAllBytes(Cells.fixture("a-integer")));
        try (TableReader reader = TableReader.open(TableSource.of(book))) {
            Path next = Files.copy(book, folder.resolve("next"));
            Files.move(next, book, StandardCopyOption.REPLACE_EXISTING);
            Records block = reader.next();
            assertThatThrownBy(() -> block.text(0, 0)).hasMessageContaining("it changed while it was being read");
        }
    }

    private Path parts(String... placesAndFixtures) throws IOException {
        for (String part : placesAndFixtures) {
            String[] halves = part.split(" <- ", -1);
            Path file = folder.resolve(halves[0]);
            Files.createDirectories(file.getParent());
            Files.write(file, halves.length == 1 ? new byte[0] : Files.readAllBytes(Cells.fixture(halves[1])));
        }
        return folder;
    }

    @Test
    void aFolderIsOneTableInTheOrderOfItsNames() throws IOException {
        Path book = parts(
                "year=2024/city=S%C3%A3o Paulo%2F+1/part-0 <- a-integer",
                "year=2023/city=__HIVE_DEFAULT_PARTITION__/part-1.parquet <- a-integer",
                "year=2023/city=__HIVE_DEFAULT_PARTITION__/part-0.parquet <- no-rows",
                "year=2023/city=__HIVE_DEFAULT_PARTITION__/.part-0.parquet.crc",
                "_old.parquet <- a-double",
                "_SUCCESS");
        assertThat(Cells.of(book).stream().map(row -> String.join(",", row)))
                .containsExactly(
                        "a,year,city",
                        "1,2023,",
                        "2,2023,",
                        "3,2023,",
                        "1,2024,S\u00e3o Paulo/+1",
                        "2,2024,S\u00e3o Paulo/+1",
                        "3,2024,S\u00e3o Paulo/+1");
        try (TableReader reader = TableReader.open(TableSource.of(book))) {
            assertThat(Problem.messages(reader.notes())).contains("skipped \"_old.parquet\"");
        }
    }

    @Test
    void aPartitionThatTheFilesAlsoHoldIsOneColumn() throws IOException {
        assertThat(Cells.of(parts("a=1/part <- a-integer"))).startsWith(List.of("a"), List.of("1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            part-1 <- a-double         | its column "a" has another type
            part-1 <- pandas-index     | it has the further column "__index_level_0__"
            part-1 <- nested           | it has the column "home" in place of "a"
            year=1/part-1 <- a-integer | it is partitioned by other columns
            old/part-1 <- a-integer    | has the folder "old", which is no partition
            part-1                     | has the file "part-1", which is empty or not Parquet
            _delta_log/0.json          | is a Delta table
            _temporary/0               | a job is still writing it
            """)
    void aFolderThatIsNotPlainlyOneTableIsRefused(String other, String cause) throws IOException {
        TableSource book = TableSource.of(parts("part-0 <- a-integer", other));
        assertThatThrownBy(() -> TableReader.open(book))
                .isInstanceOf(TableException.class)
                .hasMessageContaining(cause);
    }
}
