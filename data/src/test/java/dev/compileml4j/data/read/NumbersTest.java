package dev.compileml4j.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.CellKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A number is read exactly or refused; it is never guessed, and never becomes a missing value. */
class NumbersTest {
    private Tables tables;

    @BeforeEach
    void folder(@TempDir Path folder) {
        tables = new Tables(folder);
    }

    private TableSource column(char delimiter, String... cells) {
        return tables.of(Stream.of(cells)
                .map(cell -> "0" + delimiter + '"' + cell + "\"\n")
                .collect(Collectors.joining("", "id" + delimiter + "x\n", "")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +7                   | 7
            007                  | 7
            -0                   | -0.0
            .5                   | 0.5
            5.                   | 5
            5e+05                | 500000
            1.234                | 1.234
            1,234.5              | 1234.5
            1,234,567            | 1234567
            1 234                | 1234
            9007199254740993     | 9007199254740992
            18446744073709551617 | 1.8446744073709552e19
            1e-999               | 0
            inf                  | Infinity
            -Infinity            | -Infinity
            """)
    void reads(String cell, double value) {
        assertThat(Tables.numbers(column(',', cell), "x")).containsExactly(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            12O        | TEXT            | not a number
            1d         | TEXT            | not a number
            0x1p3      | TEXT            | not a number
            1e         | TEXT            | not a number
            -          | TEXT            | not a number
            1_000      | TEXT            | not a number
            12 34      | TEXT            | not a number
            none       | TEXT            | not a number
            '#DIV/0!'  | TEXT            | not a number
            2024-01-31 | TEXT            | not a number
            1,234      | DOUBTFUL_NUMBER | 1234 with withDecimalMark(POINT), and 1.234 with withDecimalMark(COMMA)
            1,5        | DOUBTFUL_NUMBER | withDecimalMark(COMMA)
            1.234,5    | DOUBTFUL_NUMBER | withDecimalMark(COMMA)
            -1e999     | DOUBTFUL_NUMBER | too large
            12.5%      | DOUBTFUL_NUMBER | percentage
            $1,200     | DOUBTFUL_NUMBER | money
            (14)       | DOUBTFUL_NUMBER | money
            """)
    void refuses(String cell, CellKind kind, String cause) {
        TableSource source = column(',', "1", cell);
        assertThat(Tables.each(source, (block, row) -> block.kind(row, 1))).containsExactly(CellKind.NUMBER, kind);
        assertThatThrownBy(() -> Tables.numbers(source, "x"))
                .isInstanceOf(BadRowException.class)
                .hasMessageContainingAll("loans.csv, line 3", "column \"x\"", cell, cause);
    }

    @Test
    void aStatedMarkMakesTheOtherOneGroupThousands() {
        TableSource source = column(',', "1,234", "1.234");
        assertThat(Tables.numbers(source.withDecimalMark(DecimalMark.POINT), "x"))
                .containsExactly(1234.0, 1.234);
        assertThat(Tables.numbers(source.withDecimalMark(DecimalMark.COMMA), "x"))
                .containsExactly(1.234, 1234.0);
        assertThatThrownBy(() -> Tables.numbers(column(';', "0.123").withDecimalMark(DecimalMark.COMMA), "x"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("has a decimal point");
    }

    @Test
    void otherCellsSettleThreeDecimalsButNotThousands() {
        assertThat(Tables.numbers(column(';', "1,234", "0,5"), "x")).containsExactly(1.234, 0.5);
        assertThat(Tables.numbers(column(';', "1.234", "0.5"), "x")).containsExactly(1.234, 0.5);
        for (String other : List.of("0,5", "7")) {
            assertThatThrownBy(() -> Tables.numbers(column(';', "1.234", other), "x"))
                    .isInstanceOf(TableException.class)
                    .hasMessageContainingAll("line 2", "ambiguous", "withDecimalMark");
        }
    }

    @Test
    void bothMarksInOneFileAreRefused() {
        assertThatThrownBy(() -> Tables.numbers(column(';', "0,5", "0,7", "0.5"), "x"))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("line 4", "one mark throughout", "withDecimalMark");
    }

    @Test
    void theMarkMayShowLateButThenHolds() {
        String late = "id;x\n" + "0;7\n".repeat(30_000) + "0;1,5\n" + "0;7\n".repeat(3_000);
        assertThat(Tables.numbers(tables.of(late + "0;1,234\n"), "x"))
                .contains(1.5)
                .endsWith(1.234);
        assertThatThrownBy(() -> Tables.numbers(tables.of(late + "0;2.5\n"), "x"))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("line 33003", "has a decimal point");
    }

    @Test
    void anUnusedColumnHasNoSayInTheMark() {
        try (TableReader table = TableReader.open(tables.of("version;x\n1.2;1,234\n1.3;0,5\n"))) {
            table.takeDecimalMarkFrom(Set.of(1));
            assertThat(table.next().number(0, 1)).isEqualTo(1.234);
        }
    }

    @Test
    void everyDoubleComesBackUnderEitherMark() {
        List<Double> values = new Random(7)
                .longs(5_000)
                .mapToObj(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toList();
        String[] points = values.stream().map(String::valueOf).toArray(String[]::new);
        String[] commas = Stream.of(points).map(text -> text.replace('.', ',')).toArray(String[]::new);
        assertThat(Tables.numbers(column(',', points), "x")).isEqualTo(values);
        assertThat(Tables.numbers(column(';', commas), "x")).isEqualTo(values);
    }
}
