package dev.compileml4j.xlsx;

import static dev.compileml4j.xlsx.RawWorkbook.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetLayoutTest {
    private static final String TABLE = row("id", "income") + row("A", 10) + row("B", 25);

    private final RawWorkbook book = new RawWorkbook();

    @TempDir
    Path folder;

    private ReadTable merged(String rows, String... ranges) {
        String merges = List.of(ranges).stream()
                .map(range -> "<mergeCell ref=\"" + range + "\"/>")
                .collect(Collectors.joining());
        return ReadTable.of(book.sheet("S", "visible", rows, "<mergeCells>" + merges + "</mergeCells>")
                .save(folder));
    }

    @ParameterizedTest
    @ValueSource(strings = {"openpyxl.xlsx", "xlsxwriter.xlsx", "libreoffice.xlsx"})
    void eachProgramsWorkbookHasTheCellsOfTheCsv(String file) {
        ReadTable csv = ReadTable.of(TableSource.of(Repository.fixture("tables/loans.csv")));
        ReadTable sheet = ReadTable.of(TableSource.of(Repository.fixture("tables/" + file)));
        assertThat(sheet.names()).isEqualTo(csv.names());
        assertThat(sheet.rows()).hasSize(240).isEqualTo(csv.rows());
    }

    private static String formula(String formula, Object result) {
        return "<c><f>" + formula + "</f><v>" + result + "</v></c>";
    }

    private ReadTable read(String rows) {
        return ReadTable.of(book.sheet("S", rows).save(folder));
    }

    @ParameterizedTest
    @ValueSource(strings = {"AVERAGE(B2:B3)", "ROUND(MEDIAN($B$2:$B$3),1)", "SUBTOTAL(101,Loans[income])"})
    void aRowThatAggregatesItsColumnIsLeftOut(String aggregate) {
        ReadTable table = read(TABLE + row("Typical", formula(aggregate, 17.5)) + row("Source: risk mart"));
        assertThat(table.column("id")).containsExactly("A", "B");
        assertThat(table.notes()).singleElement().asString().contains("left out 2 lines", "line 4");
    }

    @Test
    void suchARowIsBadIfRecordsFollow() {
        String rows = TABLE + row(null, formula("AVERAGE(B2:B3)", 17.5)) + row("C", 12);
        try (TableReader table = TableReader.open(book.sheet("S", rows).save(folder))) {
            Records block = table.next();
            assertThat(IntStream.range(0, block.size()).mapToObj(block::isWhole))
                    .containsExactly(true, true, false, true);
        }
    }

    @Test
    void formulasFilledTooFarAreLeftOut() {
        ReadTable table = read(TABLE + row(null, formula("C4/12", 0)).repeat(300));
        assertThat(table.column("id")).containsExactly("A", "B");
        assertThat(table.notes()).singleElement().asString().contains("left out 300 lines", "lines 4 to 303");
    }

    @Test
    void aRecordMayHaveFormulas() {
        String rows = row("id", "age", "income")
                + row(1, 30, 10)
                + row(2, 41, 25)
                + row(3, 52, formula("AVERAGE(C2:C3)", 17.5))
                + row(formula("MAX(A$2:A4)+1", 4), "old", null)
                + row(formula("Raw!A2", 5), null, null);
        assertThat(read(rows).column("id")).containsExactly("1", "2", "3", "4", "5");
    }

    @Test
    void hiddenCellsAreReadWithAWarning() {
        assertThat(ReadTable.of(TableSource.of(Repository.fixture("tables/xlsxwriter.xlsx")))
                        .notes())
                .anyMatch(note -> note.endsWith("hidden columns are read like the rest: \"debt\""))
                .anyMatch(note -> note.endsWith("2 rows, from line 8"));
    }

    @Test
    void aRandomSheetEqualsItsCsv() throws IOException {
        Random random = new Random(18);
        for (int trial = 0; trial < 40; trial++) {
            RawWorkbook written = new RawWorkbook();
            int width = 2 + random.nextInt(5);
            int left = random.nextInt(4);
            int number = random.nextInt(4);
            StringBuilder xml = new StringBuilder();
            if (random.nextBoolean()) {
                xml.append(placed(++number, left, List.of(RawWorkbook.text("Loans of March"), "<c/>")));
                number += random.nextInt(2);
                width++;
            }
            List<String> names = IntStream.range(0, width)
                    .mapToObj(column -> "name " + column)
                    .toList();
            StringBuilder csv = new StringBuilder(String.join(",", names) + "\n");
            xml.append(
                    placed(++number, left, names.stream().map(RawWorkbook::text).toList()));
            List<Long> lines = new ArrayList<>();
            for (int row = 0, rows = trial == 0 ? 12_000 : 3 + random.nextInt(60); row < rows; row++) {
                List<String> cells = new ArrayList<>(List.of(RawWorkbook.number(1000 + row)));
                csv.append(1000 + row);
                while (cells.size() < width) {
                    csv.append(',');
                    cells.add(randomCell(random, cells.size(), written, csv));
                }
                number += random.nextInt(20) == 0 ? 2 : 1;
                xml.append(placed(number, left, cells));
                lines.add((long) number);
                csv.append('\n');
            }
            ReadTable sheet = ReadTable.of(written.sheet("S", xml.toString()).save(folder));
            ReadTable clean = ReadTable.of(TableSource.of(Files.writeString(folder.resolve("clean.csv"), csv)));
            assertThat(sheet.names()).as("trial %d", trial).isEqualTo(names);
            assertThat(sheet.rows()).as("trial %d", trial).isEqualTo(clean.rows());
            assertThat(sheet.lines()).isEqualTo(lines);
        }
    }

    private static String randomCell(Random random, int column, RawWorkbook book, StringBuilder csv) {
        if (random.nextInt(6) == 0) {
            return "<c/>";
        }
        if (column % 2 == 1) {
            BigDecimal typed = BigDecimal.valueOf(random.nextLong() % 1_000_000_000_000L, random.nextInt(12));
            csv.append(typed.stripTrailingZeros().toPlainString());
            return RawWorkbook.number(new BigDecimal(typed.doubleValue()).round(new MathContext(17)));
        }
        String label = List.of("own", "a, \"b\"", "two\nlines", "Köln <&>", "007", "😀")
                .get(random.nextInt(6));
        csv.append('"').append(label.replace("\"", "\"\"")).append('"');
        return random.nextBoolean()
                ? RawWorkbook.text(label)
                : book.shared("<t>" + RawWorkbook.escaped(label) + "</t>");
    }

    /** Gives each cell its address, and leaves out the empty ones. */
    private static String placed(int number, int left, List<String> cells) {
        return IntStream.range(0, cells.size())
                .filter(at -> !cells.get(at).equals("<c/>"))
                .mapToObj(at -> "<c r=\"" + (char) ('A' + left + at) + number + "\""
                        + cells.get(at).substring(2))
                .collect(Collectors.joining("", "<row r=\"" + number + "\">", "</row>"));
    }

    @Test
    void aHeaderMayHaveTwoRowsAndLineBreaks() {
        ReadTable table = merged(
                row("id", "Applicant", null) + row(null, "age", "yearly\nincome") + row("A", 30, 10) + row("B", 41, 25),
                "A1:A2",
                "B1:C1");
        assertThat(table.names()).containsExactly("id", "age", "yearly\nincome");
        assertThat(table.lines()).containsExactly(3L, 4L);
    }

    @Test
    void aValueMergedDownwardsHoldsForEachRow() {
        ReadTable table = merged(row("region", "income") + row("north", 10) + row(null, 25) + row(null, 7), "A2:A3");
        assertThat(table.column("region")).containsExactly("north", "north", "");
        assertThat(table.notes()).singleElement().asString().contains("merged", "line 3");
    }

    @Test
    void aRecordThatIsTwoRowsTallIsReadOnce() {
        assertThat(merged(row("a", "b") + row(1, 10) + row() + row(2, 25), "A2:A3", "B2:B3", "A4:A5", "B4:B5")
                        .lines())
                .containsExactly(2L, 4L);
    }

    @Test
    void aValueMergedAcrossColumnsIsNotAGapInTheOthers() {
        ReadTable table = merged(
                row("id", "a", "b") + row("A", 5, null) + row("B", "n/a", null) + row("C", 1, 2), "B2:C2", "B3:C3");
        assertThat(table.column("a")).containsExactly("5", "", "1");
        assertThat(table.column("b").get(0)).contains("line 2", "is merged with a cell to its left");
        assertThat(table.column("b").get(1)).isEmpty();
    }

    @Test
    void theSettingsOfAnyTableApply() {
        TableSource source =
                book.sheet("S", row(5, 1.5) + row() + row(3, 2.5) + row(4, 0.5)).save(folder);
        assertThatThrownBy(() -> ReadTable.of(source)).hasMessageContainingAll("sheet \"S\", line 1", "no header");
        TableSource named = source.withColumnNames(List.of("a", "b"));
        assertThat(ReadTable.of(named).column("a")).containsExactly("5", "3", "4");
        assertThat(ReadTable.of(named.withEmptyRows(EmptyRows.KEEP)).column("a"))
                .containsExactly("5", "", "3", "4");
    }

    @Test
    void theOnlyVisibleTableIsTakenWithAWarning() {
        book.sheet("Cover", row("Loans") + row("For the committee")).sheet("Empty", "");
        book.sheet("Codes", "hidden", row("code", "text") + row(1, "own"), "").sheet("Loans", TABLE);
        ReadTable table = ReadTable.of(book.save(folder));
        assertThat(table.column("income")).containsExactly("10", "25");
        assertThat(table.notes())
                .singleElement()
                .asString()
                .contains("read the sheet \"Loans\", and not \"Cover\", \"Codes\"");
    }

    @Test
    void oneOfSeveralTablesMustBeNamed() {
        TableSource source = book.sheet("May", TABLE)
                .sheet("June", row("n") + row(1) + row(2))
                .sheet("July", "")
                .save(folder);
        assertThatThrownBy(() -> ReadTable.of(source)).hasMessageContainingAll("\"May\", \"June\".", "withSheet");
        assertThatThrownBy(() -> ReadTable.of(source.withSheet("Jun")))
                .hasMessageContainingAll("no sheet \"Jun\"", "\"June\"");
        assertThatThrownBy(() -> ReadTable.of(source.withSheet("July")))
                .hasMessageContaining("sheet \"July\": is empty");
        assertThat(ReadTable.of(source.withSheet("june")).column("n")).containsExactly("1", "2");
    }
}
