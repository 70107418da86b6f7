package dev.compileml4j.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.text.TextBlocks;
import dev.compileml4j.data.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What stands below the records is left out with a note, and a record never is. */
class FooterTest {
    /** The incomes add up to 201,550, and the rates to 1.75. */
    private static final String BOOK = """
            id,employer,income,rate,home
            A1,Acme,52100,0.25,own
            A2,Mill and Sons,31050,0.5,rent
            A3,Acme,18400,0.125,rent
            A4,Bakery,60000,0.375,own
            A5,Acme,40000,0.5,rent
            """;

    private static final List<String> IDS = List.of("A1", "A2", "A3", "A4", "A5");

    private Tables tables;

    @BeforeEach
    void folder(@TempDir Path folder) {
        tables = new Tables(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Total,,201550,1.75,",
                "TOTAL:,,201550,,",
                "Grand Total,,\"$201,550.00\",0.35,",
                ",Sum,201550,1.75,",
                ",,201550,1.75,Totals",
                ",,201550,1.75,",
                ",,201550,,",
                "NULL,NULL,201550,1.75,NULL",
                "Razem,,201550,1.75,",
                "Total,All,201550,1.75,All",
                "Total,-,40310,0.35,-",
                "Total,,201550",
                "Subtotal,,112100,0.625,own\nSubtotal,,89450,1.125,rent\nGrand Total,,201550,1.75,",
                "own Total,,112100,,\nrent Total,,89450,,\n,,201550,,",
                "-----\nTotal,,201550,1.75,\nAverage,,40310,0.35,\n=====",
                "Total,,201550,1.75,\n,,,,\nUnaudited figures,,,,\nSource: risk mart,,,,",
                "Source: risk mart, March 2024",
                "Source:,risk mart,,,",
                "Notes\n1. Incomes are gross\n2. Rates are yearly\n3. Homes are as stated\n4. So are employers\n"
                        + "5. Nothing is audited\n6. Ask the risk team",
                "* provisional,,,,",
                "All amounts are in euros",
                "All amounts are in euros, before tax",
                "\n\nTotal amount funded: 123456",
                "Generated on 2024-03-01 by risk",
                "\n5 rows selected.\n\nElapsed: 00:00:00.01\nSQL> spool off",
                "(5 rows)",
                "\n(5 rows affected)\n\nCompletion time: 2024-03-01T10:00:00.1+01:00",
                "(5 row(s) affected),,,,",
                "5 rows in set (0.00 sec)",
                "\n  5 record(s) selected.",
                "TRAILER,000005"
            })
    void isLeftOutWithANote(String footer) {
        for (String text : List.of(BOOK + footer, (BOOK + footer + "\n\n").replace("\n", "\r\n"))) {
            TableSource source = tables.of(text);
            assertThat(Tables.texts(source, "id")).isEqualTo(IDS);
            long lines = footer.lines().filter(line -> !line.matches(",*")).count();
            assertThat(Tables.notes(source)).last().asString().contains("left out " + lines + " line");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A6,Total,45000,0.25,own",
                "A6,Total,45000,,",
                "A6,Total,900000,0.25,own",
                "A6,Grand Total,45000,0.25,own",
                "A6,Total Quality Logistics,,,rent",
                "Total,Acme,45000,0.25,own",
                "A6,Source: One,45000,0.25,own",
                "A6,Max,45000,0.25,",
                "A6,Acme,201550,0.25,own",
                ",,45000,0.25,",
                "A6,,,,",
                "\nA6,,,,"
            })
    void aRecordIsKeptWhereverItStands(String record) {
        assertThat(Tables.texts(tables.of(BOOK + record), "id")).hasSize(6);
        assertThat(Tables.texts(tables.of(BOOK + record + "\n(6 rows)"), "id")).hasSize(6);
        assertThat(Tables.texts(tables.of(BOOK + record + "\nA7,Acme,1,1,own"), "id"))
                .hasSize(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\n1,10\n2,20\n3,30\n",
                "a,b,c\n1,10,5\n2,20,6\n3,30,\n",
                "a\n1\n2\n3\n",
                "a,b\n999999999,999999999\n52,31\n999999999,999999999\n",
                "a\nPartial\nNote: none\nTotal\n",
                "a,income\nAcme,52100\nMill,31050\nTotal,45000\n"
            })
    void smallNumbersAndNamesAreNoTotals(String text) {
        assertThat(Tables.texts(tables.of(text), "a")).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A6,Acme,450                                          | line 7: ragged row
            A6                                                   | line 7: ragged row
            Total,Acme                                           | line 7: ragged row
            A6;Mill and Sons;45000;0.25;own                      | line 7: ragged row
            A6,Mill, Sons and Daughters,45000,0.25,own           | line 7: ragged row
            Source: risk mart~A6,Acme,1,1,own                    | line 7: ragged row
            Total,,201550,1.75,~A6,Acme,1,1,own                  | line 7: the row looks like totals, but records follow
            ,,201550,1.75,~A6,Acme,1,1,own                       | line 7: the row looks like totals, but records follow
            ,Old Mill,,,                                         | line 7: the row may be a record, or totals or a note
            A6,Total,201550,0.25,own                             | line 7: the row may be a record, or totals or a note
            """)
    void doubtIsRefusedWithItsCause(String lines, String cause) {
        assertThatThrownBy(() -> Tables.texts(tables.of(BOOK + lines.replace('~', '\n')), "id"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aLongerNameBesideAGapIsNoNote() {
        String cities = "city,rate\n" + "Bath,1\nYork,2\n".repeat(5);
        assertThat(Tables.texts(tables.of(cities + "Newcastle upon Tyne,"), "city"))
                .hasSize(11);
        assertThatThrownBy(() -> Tables.texts(tables.of(cities + "New York"), "city"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("line 12: ragged row");
    }

    @Test
    void aRowInDoubtIsReadOnceItIsTheFirst() {
        String doubtful = "Total,900000\n";
        String others = "Acme,52100\nMill,31050\nBakery,18400\n";
        assertThatThrownBy(() -> Tables.texts(tables.of("a,b\n" + others + doubtful), "a"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("make it the first");
        assertThat(Tables.texts(tables.of("a,b\n" + doubtful + others), "a")).hasSize(4);
    }

    @Test
    void aSubtotalFarFromTheEndIsABadRow() {
        String records = BOOK.substring(BOOK.indexOf("A1")).repeat(200);
        TableSource source = tables.of(BOOK + "East Total,,201550,1.75,\n" + records + "West Total,,7,7,\n" + records);
        assertThat(Tables.each(source, (block, row) -> block.isWhole(row) ? 0 : block.line(row)))
                .filteredOn(line -> line > 0)
                .containsExactly(7L, 1008L);
    }

    @Test
    void decimalCommasAddUpToo() {
        assertThat(Tables.texts(tables.of("a;b;c\n7;1.200,50;0,5\n8;300,25;0,25\n9;2.000,00;1\n;3.500,75;1,75\n"), "a"))
                .containsExactly("7", "8", "9");
    }

    @Test
    void aCountThatDiffersIsTold() {
        assertThat(Tables.notes(tables.of(BOOK + "(1,200 rows)")))
                .anySatisfy(note -> assertThat(note).contains("line 7", "counts 1200 rows, but the table has 5"));
        assertThat(Tables.texts(tables.of("a,b\n(0 rows)\n"), "a")).isEmpty();
    }

    @Test
    void emptyRowsBelowATotalAreNoRecords() {
        TableSource source = tables.of(BOOK + "Total,,201550,1.75,\n" + ",,,,\n".repeat(5000));
        assertThat(Tables.texts(source.withEmptyRows(EmptyRows.KEEP), "id")).isEqualTo(IDS);
    }

    /** The sizes put the footer across each kind of boundary, and beyond the records that are summed exactly. */
    @ParameterizedTest
    @ValueSource(
            ints = {20, 459, 509, 510, 511, 512, 1022, 2_000, 2_001, 9_999, 10_000, 10_001, 11_023, 11_024, 30_000})
    void sumsWithoutALabelAreFoundAtAnyLength(int records) {
        Random random = new Random(records);
        StringBuilder text = new StringBuilder("income,bad\n");
        long incomes = 0;
        long bad = 0;
        for (int row = 0; row < records; row++) {
            long income = (long) Math.exp(10 + random.nextGaussian());
            int outcome = random.nextInt(2);
            text.append(income).append(',').append(outcome).append('\n');
            incomes += income;
            bad += outcome;
        }
        assertThat(Tables.notes(tables.of(text.toString()))).isEmpty();
        List<Double> read = Tables.numbers(tables.of(text + "" + incomes + "," + bad + "\n\nSource: x\n"), "income");
        assertThat(read).hasSize(records);
        assertThat(read.stream().mapToLong(Double::longValue).sum()).isEqualTo(incomes);
    }

    @Test
    void theBlockSizeChangesNothing() throws IOException {
        TableSource source = tables.of(BOOK + "\nTotal,,201550,1.75,\nSource: risk mart\n");
        for (int size = 1; size <= 8; size++) {
            TextBlocks blocks = new TextBlocks(source, TextFile.open(source.path(), source.encoding()));
            int rows = 0;
            for (CellBlock block = blocks.read(size, 1000); block.rows() > 0; block = blocks.read(size, 1000)) {
                rows += block.rows();
            }
            blocks.close();
            assertThat(rows).isEqualTo(5);
            assertThat(blocks.notes()).singleElement().asString().contains("line 8 \"Total", "line 9 \"Source");
        }
    }
}
