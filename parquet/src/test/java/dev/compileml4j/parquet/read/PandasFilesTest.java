package dev.compileml4j.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files whose meaning lies partly in their writer's own metadata. The expected cells are the CSV that pandas wrote. */
class PandasFilesTest {
    private static final Path CSV = Repository.fixture("parquet/pandas/times.csv");

    @TempDir
    Path folder;

    private static Path file(String name) {
        return Cells.fixture("pandas/" + name);
    }

    private Path parts(String... names) throws IOException {
        for (int part = 0; part < names.length; part++) {
            Files.copy(file(names[part]), folder.resolve("part." + (9 + part) + ".parquet"));
        }
        return folder;
    }

    @ParameterizedTest
    @ValueSource(strings = {"times", "pandas-alone"})
    void zonesPeriodsDurationsAndTheIndexAreThoseOfTheCsv(String name) {
        assertThat(Cells.of(file(name))).hasSize(21).containsExactlyElementsOf(Cells.of(CSV));
    }

    @ParameterizedTest
    @CsvSource({"arrow-alone, 22", "categories, 3", "int96, 3"})
    void soAreThoseOfOtherForms(String name, int columns) {
        List<String> names = Cells.of(file(name)).get(0);
        assertThat(names).hasSize(columns);
        for (String column : names) {
            assertThat(Cells.column(file(name), column)).as(column).isEqualTo(Cells.column(CSV, column));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "unread, ms, period[ms]",
        "unread, mars, timestamp in Mars/Olympus",
        "unread, flag, arrow.bool8",
        "spark-interval, wait, interval day to second"
    })
    void aTypeThatWouldBeMisreadIsRefusedByName(String name, String column, String type) {
        assertThatThrownBy(() -> Cells.column(file(name), column))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("column \"" + column + "\": its type, \"" + type + "\", is not read");
    }

    @Test
    void anIndexThatNoLongerFitsTheRowsIsNotRebuilt() {
        assertThat(Cells.of(file("stale-index")).get(0)).containsExactly("Europe/Berlin", "days");
    }

    @Test
    void partsMayStoreTheirIndexOrDescribeIt() throws IOException {
        assertThat(Cells.column(parts("id-range", "id-stored", "id-range"), "id"))
                .containsExactly("7", "8", "4", "1", "2", "7", "8");
    }

    @Test
    void aPartOfOnlyNullsFitsAnyTypeAndPartNineComesBeforePartTen() throws IOException {
        assertThat(Cells.column(parts("a-null", "a-text", "a-null", "a-text"), "a"))
                .containsExactly("", "", "rent", "own", "", "", "rent", "own");
    }

    @Test
    void unlikePartsAreRefusedWithBothTypes() throws IOException {
        Path book = parts("a-null", "a-text", "page-index");
        assertThatThrownBy(() -> Cells.of(book))
                .hasMessageContainingAll(
                        "part.11.parquet: is unlike", "part.10.parquet", "64-bit integer in place of text");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"times times", "page-index page-index", "a-text a-text a-text", "times a-text", "a-text times"})
    void filesThatAreJoinedEndToEndAreRefused(String names) throws IOException {
        Path joined = folder.resolve("joined.parquet");
        try (OutputStream out = Files.newOutputStream(joined)) {
            for (String name : names.split(" ", -1)) {
                Files.copy(file(name), out);
            }
        }
        assertThatThrownBy(() -> Cells.of(joined))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("is several Parquet files joined end to end");
    }

    @Test
    void damageToTheMetadataGivesATableOrARefusal() throws IOException {
        byte[] whole = Files.readAllBytes(file("times"));
        Random random = new Random(1);
        int refused = 0;
        for (int turn = 0; turn < 200; turn++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length / 2, whole.length - 8)] = (byte) random.nextInt('a', 'z');
            try {
                assertThat(Cells.of(Files.write(folder.resolve("damaged.parquet"), damaged)))
                        .hasSize(21);
            } catch (TableException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
