package dev.compileml4j.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.CellKind;
import dev.compileml4j.data.block.Records;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table in memory reads as the file of the same values does. */
class TableInMemoryTest {
    private static TableSource column(Object... values) {
        return TableSource.of(Table.builder().column("x", Arrays.asList(values)).build());
    }

    @Test
    void everyCellIsThatOfTheFile(@TempDir Path folder) {
        TableSource memory = TableSource.of(Table.builder()
                .numbers("income", 52_000, Double.NaN, 0.1)
                .integers("account", 9_007_199_254_740_993L, 0, -1)
                .text(" home ", " rent\u00a0", null, "NA")
                .booleans("bad", true, false, true)
                .build());
        TableSource file = new Tables(folder)
                .of("income,account,home,bad\n52000,9007199254740993,rent,true\n,0,,false\n0.1,-1,NA,true\n");
        assertThat(Tables.each(memory, Records::texts)).isEqualTo(Tables.each(file, Records::texts));
        assertThat(Tables.numbers(memory, "income")).containsExactly(52_000.0, Double.NaN, 0.1);
        assertThat(Tables.each(memory, (block, row) -> block.kind(row, 2)))
                .containsExactly(CellKind.TEXT, CellKind.MISSING, CellKind.MISSING);
    }

    @Test
    void eachTypeMeansWhatItWouldPrint() {
        assertThat(Tables.numbers(column(22.2f, new BigDecimal("1.50"), (short) 7, " 12 ", null, Float.NaN), "x"))
                .containsExactly(22.2, 1.5, 7.0, 12.0, Double.NaN, Double.NaN);
        assertThat(Tables.texts(column(DayOfWeek.MONDAY, LocalDate.of(2024, 3, 1), 'c', 1e21, 3.0), "x"))
                .containsExactly("MONDAY", "2024-03-01", "c", "1000000000000000000000", "3");
    }

    @Test
    void aBadCellIsPlacedByItsRow() {
        assertThatThrownBy(() -> Tables.numbers(column(1, "12O"), "x"))
                .isInstanceOf(TableException.class)
                .hasMessageStartingWith("table, row 1: column \"x\": \"12O\" is not a number");
        assertThatThrownBy(() -> Tables.numbers(column(new BigDecimal("1e999")), "x"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("too large");
    }

    @Test
    void everyRowIsARecord() {
        assertThat(Tables.texts(column("x", null, "Grand Total", "(3 rows)"), "x"))
                .containsExactly("x", "", "Grand Total", "(3 rows)");
    }

    @Test
    void rowsKeepTheirOrderAcrossBlocks() {
        long[] positions = LongStream.range(0, 12_000).toArray();
        TableSource source =
                TableSource.of(Table.builder().integers("x", positions).build());
        assertThat(Tables.each(source, Records::index))
                .isEqualTo(Arrays.stream(positions).boxed().toList());
        assertThat(Tables.numbers(source, "x"))
                .isEqualTo(Arrays.stream(positions).asDoubleStream().boxed().toList());
    }

    @Test
    void aTableKeepsItsOwnCopy() {
        double[] values = {1, 2};
        Table table = Table.builder().numbers("x", values).build();
        values[0] = 9;
        assertThat(table.value(0, 0)).isEqualTo(1.0);
    }

    @Test
    void recordsByNameGiveColumnsInAFixedOrder() {
        List<Map<String, Integer>> records = List.of(Map.of("b", 1, "a", 2), Map.of("c", 3));
        assertThat(Table.ofRecords(records).columnNames()).containsExactly("a", "b", "c");
        assertThat(Tables.each(TableSource.of(Table.ofRecords(List.of("c", "a"), records)), Records::texts))
                .containsExactly(List.of("", "2"), List.of("3", ""));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Table.ofRecords(List.of("d"), records))
                .withMessageContaining("no record has the key \"d\"");
    }

    @Test
    void whatIsNoTableIsRefusedAsItIsBuilt() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Table.builder().numbers("a", 1).numbers("b", 1, 2))
                .withMessageContaining("has 2 values, but those before it have 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Table.builder().numbers("a", 1).text(" a", "x"))
                .withMessageContaining("already a column");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> column(1, List.of()))
                .withMessageContaining("row 1 of column \"x\"");
        assertThatIllegalArgumentException().isThrownBy(Table.builder()::build);
    }
}
