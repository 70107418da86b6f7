package dev.compileml4j.xlsx;

import static dev.compileml4j.xlsx.RawWorkbook.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.block.Amounts;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Notation;
import dev.compileml4j.data.read.TableReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellValuesTest {
    private static final String RECALCULATE = "<calcPr fullCalcOnLoad=\"1\"/>";

    private final RawWorkbook book = new RawWorkbook();

    @TempDir
    Path folder;

    private TableSource table(String... cells) {
        StringBuilder rows = new StringBuilder(row("n", "x"));
        for (int at = 0; at < cells.length; at++) {
            rows.append(row(7 * at + 3, cells[at]));
        }
        return book.sheet("S", rows.toString()).save(folder);
    }

    private List<String> read(String... cells) {
        return ReadTable.of(table(cells)).column("x");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.10000000000000001  | General                   | 0.1
            0.30000000000000004  | General                   | 0.30000000000000004
            1.5E-3               | 0.00E+00                  | 0.0015
            12.0                 | 0.00                      | 12
            9007199254740993     | 0                         | 9007199254740993
            1234.567             | "$"#,##0                  | 1234.567
            -5                   | #,##0.00;[Red]\\(#,##0.00\\) | -5
            1200.5               | [$€-407] #,##0.00         | 1200.5
            36                   | 0 "months"                | 36
            0.13699999999999998  | 0%                        | 13.7%
            -0.07                | 0.0%;(0.0%)               | -7%
            13.5                 | 0.0"%"                    | 13.5
            13.5                 | 0.0\\%                    | 13.5
            45250                | #,##0,"k"                 | 45.25k
            1200000              | "$"0.0,,                  | 1.2M
            1234                 | 00000                     | 01234
            123456               | 00000                     | 123456
            12345678             | 00000\\-0000              | 01234-5678
            45352                | d mmm yy                  | 2024-03-01
            45352                | [$-409]mmmm\\ d", "yyyy;@ | 2024-03-01
            45352                | d "de" mmmm "de" yyyy     | 2024-03-01
            45352                | yyyy"年"m"月"d"日"        | 2024-03-01
            45352.75             | dd/mm/yyyy                | 2024-03-01 18:00:00
            45352                | yyyy-mm-dd hh:mm:ss.000   | 2024-03-01 00:00:00
            45352.99999999999    | m/d/yy h:mm AM/PM         | 2024-03-02 00:00:00
            59                   | yyyy-mm-dd                | 1900-02-28
            61                   | yyyy-mm-dd                | 1900-03-01
            0.5729166666666666   | h:mm                      | 13:45:00
            1.5                  | [h]:mm                    | 36:00:00
            """)
    void aNumberIsWhatIsStoredOnTheScaleThatIsShown(String stored, String format, String expected) {
        assertThat(read(book.styled(stored, format))).containsExactly(expected);
    }

    @Test
    void builtInFormatsNeedNoCode() {
        assertThat(read(book.styled(45352, 14), book.styled(45352, 31), book.styled(45352, 57), book.styled(2.5, 44)))
                .containsExactly("2024-03-01", "2024-03-01", "2024-03-01", "2.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.00%  | 0.5   | 50%
            #,##0, | 45250 | 45.25k
            """)
    void aBareNumberAmongScaledOnesIsABadCell(String format, String stored, String shown) {
        String scaled = book.styled(stored, format);
        String[] cells = new String[12_000];
        Arrays.fill(cells, RawWorkbook.number(0));
        cells[0] = RawWorkbook.number(stored);
        cells[1] = stored;
        cells[11_998] = scaled;
        cells[11_999] = RawWorkbook.number(stored);
        List<String> column = read(cells);
        assertThat(List.of(column.get(0), column.get(1), column.get(11_999)))
                .allMatch(cell -> cell.contains("lacks the format that shows line 12000 as " + shown));
        assertThat(column.subList(2, 11_999)).containsOnly("0", shown);
    }

    @Test
    void aRateUnderAColumnSaysNothingOfItsScale() {
        String rate = book.styled(0.5, 9).replace("<v>", "<f>AVERAGE(B2:B3)</f><v>");
        String rows = row("id", "bad") + row("A", 1) + row("B", 0) + row("Rate", rate);
        assertThat(ReadTable.of(book.sheet("S", rows).save(folder)).column("bad"))
                .containsExactly("1", "0");
    }

    @Test
    void aPercentMayBeBuiltIn() {
        assertThat(read(book.styled(0.5, 9))).containsExactly("50%");
    }

    @Test
    void daysMayCountFrom1904() {
        book.settings("<workbookPr date1904=\"true\"/>");
        assertThat(read(book.styled(43890, 14), book.styled(0, 14))).containsExactly("2024-03-01", "1904-01-01");
    }

    @Test
    void aNumberThatIsNoDayIsABadCell() {
        assertThat(read(book.styled(20240301, 14)).get(0)).contains("formatted as a date");
    }

    @Test
    void everyKindOfTextIsRead() {
        String runs = "<r><t>re</t></r><r><rPr><b/></rPr><t>nt</t></r><rPh sb=\"0\" eb=\"1\"><t>reading</t></rPh>";
        assertThat(read(
                        book.shared(runs),
                        "<c t=\"inlineStr\"><is>" + runs + "</is></c>",
                        book.shared("<t>a_x000D_\nb &amp; \"c\"</t>"),
                        " 007 ",
                        "a_x005F_x000D_",
                        "<c t=\"b\"><v>1</v></c>",
                        "<c t=\"d\"><v>2024-03-01T00:00:00</v></c>",
                        "<c t=\"d\"><v>2024-03-01T09:30:00</v></c>"))
                .containsExactly(
                        "rent",
                        "rent",
                        "a\r\nb & \"c\"",
                        "007",
                        "a_x000D_",
                        "TRUE",
                        "2024-03-01",
                        "2024-03-01 09:30:00");
    }

    @Test
    void aFormulaGivesItsResultInTheDigitsThatASpreadsheetShows() {
        assertThat(read(
                        "<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>",
                        "<c><f t=\"shared\" si=\"0\"/><v>0</v></c>",
                        "<c t=\"str\"><f>A1</f><v>own</v></c>",
                        "<c t=\"str\"><f>\"\"</f><v></v></c>",
                        "<c t=\"e\"><f>NA()</f><v>#N/A</v></c>"))
                .containsExactly("0.3", "0", "own", "", "");
    }

    @Test
    void anErrorOrAFormulaWithoutItsResultIsABadCell() {
        List<String> cells = read(
                "<c t=\"e\"><f>1/0</f><v>#DIV/0!</v></c>",
                "<c><f>A3*2</f><v/></c>",
                "<c t=\"str\"><f>A4</f></c>",
                RawWorkbook.number(1));
        assertThat(cells.get(0))
                .startsWith("book.xlsx, sheet \"S\", line 2: column \"x\": \"#DIV/0!\" is a formula's error");
        assertThat(cells.subList(1, 3)).allMatch(cell -> cell.contains("was never calculated"));
    }

    @Test
    void zeroIsNoResultFromAWriterThatCannotCalculate() {
        book.settings(RECALCULATE);
        assertThat(read("<c><f>A2*2</f><v>0</v></c>", RawWorkbook.number(0)))
                .satisfiesExactly(
                        cell -> assertThat(cell).contains("never calculated"),
                        cell -> assertThat(cell).isEqualTo("0"));
    }

    @Test
    void zeroIsAResultBesideOthers() {
        book.settings(RECALCULATE);
        assertThat(read("<c><f>A2-3</f><v>0</v></c>", "<c><f>A3-3</f><v>7</v></c>"))
                .containsExactly("0", "7");
    }

    @Test
    void anArrayFormulaWithoutResultsRefusesTheSheet() {
        assertThatThrownBy(() -> read("<c><f t=\"array\" ref=\"B2:B3\">A2:A3</f><v/></c>", "<c/>"))
                .hasMessageContainingAll("line 2", "array formula was never calculated");
    }

    @Test
    void aStatedDecimalMarkHoldsOnlyForText() {
        String rows = row("a", "b", "c") + row(1.234, "1,234", book.styled(0.01234, 10));
        TableSource source = book.sheet("S", rows).save(folder);
        try (TableReader table = TableReader.open(source.withDecimalMark(DecimalMark.COMMA))) {
            Records block = table.next();
            for (int column = 0; column < 3; column++) {
                assertThat(Amounts.read(block, 0, column, new Notation("%", Optional.empty())))
                        .isEqualTo(1.234);
            }
        }
    }
}
