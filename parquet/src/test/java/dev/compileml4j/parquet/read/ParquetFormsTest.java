package dev.compileml4j.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.parquet.column.StoredType;
import dev.compileml4j.parquet.column.StoredValues;
import dev.compileml4j.parquet.page.ColumnCursor;
import dev.compileml4j.parquet.page.FileBytes;
import dev.compileml4j.parquet.page.PageSpill;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import org.apache.parquet.format.RowGroup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One table of every type, which pyarrow wrote in each encoding and codec. Python spelt the expected cells. */
class ParquetFormsTest {
    static List<String> forms() {
        return List.of("snappy", "plain", "zstd-fallback", "gzip-groups", "lz4-v2", "delta-v2", "split", "checksums");
    }

    private static List<List<String>> expected() throws IOException {
        return Files.readAllLines(Repository.fixture("parquet/cells.tsv")).stream()
                .map(line -> List.of(line.split("\t", -1)))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyCellHasItsTextInAnyZone(String form) throws IOException {
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Auckland"));
        try {
            assertThat(Cells.of(Cells.fixture("forms/" + form))).containsExactlyElementsOf(expected());
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyNumberIsThatOfItsDigits(String form) throws IOException {
        List<List<String>> expected = expected();
        int numberColumns = expected.get(0).indexOf("boolean");
        try (TableReader reader = TableReader.open(TableSource.of(Cells.fixture("forms/" + form)))) {
            for (Records whole = reader.next(); whole != null; whole = reader.next()) {
                Records block = whole.slice(1, whole.size());
                double[] bulk = new double[block.size()];
                for (int column = 0; column < numberColumns; column++) {
                    block.numbersOrNaN(column, bulk);
                    for (int row = 0; row < block.size(); row++) {
                        String text = expected.get((int) block.index(row) + 1).get(column);
                        Double number = Double.valueOf(text.isEmpty() ? "NaN" : text.replace("inf", "Infinity"));
                        assertThat(List.of(block.number(row, column), bulk[row]))
                                .containsOnly(number);
                        assertThat(block.isMissing(row, column)).isEqualTo(text.isEmpty());
                        assertThat(block.isTypedNumber(row, column)).isEqualTo(!text.isEmpty());
                    }
                }
            }
        }
    }

    /** Workers ask for blocks out of order, and a page that is too large for memory comes from the disk. */
    @ParameterizedTest
    @MethodSource("forms")
    void anyRowsCanBeReadInAnyOrderFromMemoryOrDisk(String form) throws IOException {
        List<List<String>> expected = expected();
        ParquetFooter footer = ParquetFooter.of(new FileBytes(Cells.fixture("forms/" + form)));
        RowGroup group = footer.groups().get(0);
        int rows = (int) group.getNum_rows();
        Random random = new Random(1);
        for (int bytesInMemory : new int[] {0, 100, Integer.MAX_VALUE}) {
            try (PageSpill spill = new PageSpill(bytesInMemory)) {
                for (int column = 0; column < footer.columns().size(); column++) {
                    StoredType type = footer.columns().get(column).type().orElseThrow();
                    ColumnCursor cursor = new ColumnCursor(type, spill);
                    for (int turn = 0; turn < 8; turn++) {
                        int first = random.nextInt(rows);
                        int count = 1 + random.nextInt(rows - first);
                        StoredValues values = cursor.read(footer.chunk(group, column), first, count);
                        for (int row = 0; row < count; row++) {
                            assertThat(type.text(values, row))
                                    .isEqualTo(expected.get(first + row + 1).get(column));
                        }
                    }
                }
            }
        }
    }

    @Test
    void aBlockCanBeReadAfterItsTableIsClosed() throws IOException {
        List<Records> blocks = new ArrayList<>();
        try (TableReader reader = TableReader.open(TableSource.of(Cells.fixture("forms/gzip-groups")))) {
            for (Records block = reader.next(); block != null; block = reader.next()) {
                blocks.add(0, block);
            }
        }
        assertThat(blocks).hasSize(3);
        for (Records block : blocks) {
            assertThat(block.texts(0)).isEqualTo(expected().get((int) block.index(0) + 1));
        }
    }

    @Test
    void textIsMissingOrANumberAsItIsInAFile() {
        try (TableReader reader = TableReader.open(TableSource.of(Cells.fixture("forms/snappy")))) {
            int text = reader.header().require("text", "the test");
            Records block = reader.next();
            assertThat(block.text(4, text)).isEqualTo("NA");
            assertThat(block.isMissing(4, text)).isTrue();
            assertThat(block.number(6, text)).isEqualTo(12.5);
            assertThat(block.isTypedNumber(6, text)).isFalse();
        }
    }

    @Test
    void oldTimestampsOfTwelveBytesAreRead() {
        for (String column : List.of("millis", "nanos")) {
            assertThat(Cells.column(Cells.fixture("int96"), column))
                    .isEqualTo(Cells.column(Cells.fixture("forms/plain"), column));
        }
    }

    @Test
    void theIndexOfPandasIsNoNamedColumn() {
        try (TableReader reader = TableReader.open(TableSource.of(Cells.fixture("pandas-index")))) {
            assertThat(reader.header().names()).containsExactly("a", "__index_level_0__");
            assertThat(reader.header().isNamed(1)).isFalse();
        }
    }

    @Test
    void aTableMayHaveNoRows() {
        assertThat(Cells.of(Cells.fixture("no-rows"))).containsExactly(List.of("a"));
    }
}
