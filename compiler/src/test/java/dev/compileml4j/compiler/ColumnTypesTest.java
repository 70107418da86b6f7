package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.ColumnStore;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of column becomes. Nothing is trained here. */
class ColumnTypesTest {
    private static final int ROWS = 240;

    private final List<Problem> warnings = new ArrayList<>();
    private final Random random = new Random(8);

    private static TableSource table(String name, int rows, IntFunction<Object> cell) {
        return TableSource.of(Table.builder()
                .column(name, IntStream.range(0, rows).mapToObj(cell).toList())
                .numbers(
                        "a",
                        IntStream.range(0, rows)
                                .mapToDouble(row -> row % 7 / 2.0)
                                .toArray())
                .integers(
                        "y",
                        new Random(1).longs(rows, 0, 3).map(draw -> draw / 2).toArray())
                .build());
    }

    /** The cells, which are separated by semicolons, over and over. */
    private static TableSource repeating(String cells) {
        String[] each = cells.split(";", -1);
        return table("x", ROWS, row -> each[row % each.length]);
    }

    private Optional<Column> read(TableSource table, CompileOptions.Builder options) {
        return ArtifactCompiler.read(table, options.build(), ColumnStore.inHeap(), warnings::add)
                .table()
                .columns()
                .stream()
                .filter(column -> !column.name().equals("a"))
                .findFirst();
    }

    private Optional<Column> read(String name, IntFunction<Object> cell) {
        return read(table(name, ROWS, cell), options());
    }

    @Test
    void aLongColumnWithAnEarlyStrayKeepsItsNumbersAndLosesOnlyThoseRows() {
        int rows = 130_000;
        List<RejectedRow> rejected = new ArrayList<>();
        TableSource table = table("x", rows, row -> row % 60_000 == 3 ? "?" : row + ".25");

        Column.Numbers column = numbers(table.withRejects(rejected::add));

        assertThat(rejected).map(RejectedRow::index).containsExactly(3L, 60_003L, 120_003L);
        assertThat(column.values().toArray())
                .isEqualTo(IntStream.range(0, rows)
                        .filter(row -> row % 60_000 != 3)
                        .mapToDouble(row -> row + 0.25)
                        .toArray());
        assertThatThrownBy(() -> numbers(table)).hasMessageContaining("3 of 130000 cells");
    }

    private Column.Numbers numbers(TableSource table) {
        return (Column.Numbers) read(table, options()).orElseThrow();
    }

    private static void assertStartsWith(double[] values, String expected) {
        double[] first = Arrays.stream(expected.split(";"))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(Arrays.toString(Arrays.copyOf(values, first.length))).isEqualTo(Arrays.toString(first));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $1,200.50;-$5;$-7;($9);0;NA    | $      | UNKNOWN | 1200.5;-5;-7;-9;0;NaN
            $1,200;$950;1200               | $      | UNKNOWN | 1200;950;1200
            1.200,50 €;3,00 €;EUR 12       | €      | UNKNOWN | 1200.5;3;12
            13.5%;7 %;0                    | %      | UNKNOWN | 13.5;7;0
            13,5 %;7,25 %                  | %      | UNKNOWN | 13.5;7.25
            36 months;60 months;1 month    | months | UNKNOWN | 36;60;1
            12 kg;7.5kg                    | kg     | UNKNOWN | 12;7.5
            36 meses;60 meses              | meses  | UNKNOWN | 36;60
            45k;120k                       | k      | UNKNOWN | 45;120
            $ -;$ -;$ -;$ 5.00;$ 0.00      | $      | ZERO    | 0;0;0;5;0
            -;-;-;£5;£7                    | £      | ZERO    | 0;0;0;5;7
            -;(1,200.00);350.25            | ``     | ZERO    | 0;-1200;350.25
            12.50-;8.00                    | ``     | UNKNOWN | -12.5;8
            """)
    void amountsAreTheNumbersAsWritten(String cells, String unit, NumberForm.Dash dash, String values) {
        Column.Numbers column = numbers(repeating(cells));
        assertThat(column.form()).isEqualTo(new NumberForm(unit, dash, false));
        assertStartsWith(column.values().toArray(), values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $5;$7;€9                  | OTHER_UNIT          | "€9" has the unit "€", but the column's unit is "$"
            6 months;9 months;2 years | OTHER_UNIT          | "2 years"
            $800K;$900K;$1.2M         | OTHER_UNIT          | "$1.2M"
            5;6;7%                    | OTHER_UNIT          | numbers have none
            13%;14%;0.15              | UNIT_MISSING        | "0.15" has no unit
            5k;7k;800                 | UNIT_MISSING        | "800" has no unit
            €1.50;€2.50;€3,50         | MIXED_DECIMAL_MARKS | "€3,50"
            $5;$7;?                   | NOT_A_NUMBER        | "?" is not a number
            44.000 €;950 €            | NOT_A_NUMBER        | ambiguous
            -;-;-;1;2                 | DASH_IN_DOUBT       | withDash(ZERO) or withDash(MISSING)
            -;$0;$5                   | DASH_IN_DOUBT       | withDash
            -;5%;7%                   | DASH_IN_DOUBT       | withDash
            (1);(2);(3)               | SIGN_IN_DOUBT       | categorical()
            1;1-;2;2-                 | SIGN_IN_DOUBT       | categorical()
            -1.5;(2.5);3.5            | SIGN_IN_DOUBT       | "(2.5)"
            """)
    void aColumnThatLeavesDoubtIsRefusedWithTheCause(String cells, String code, String cause) {
        assertThatThrownBy(() -> read(repeating(cells), options()))
                .isInstanceOfSatisfying(
                        TableException.class,
                        refusal -> assertThat(refusal.problems())
                                .map(Problem::code)
                                .containsExactly(code))
                .hasMessageContaining(cause);
    }

    @Test
    void aDashMeansWhatTheUserSays() {
        assertStartsWith(
                numbers(repeating("-;-;3").withDash(Dash.ZERO)).values().toArray(), "0;0;3");
        Column.Numbers gaps = numbers(repeating("-;$3").withDash(Dash.MISSING));
        assertStartsWith(gaps.values().toArray(), "NaN;3");
        assertThat(gaps.form().dash()).isEqualTo(NumberForm.Dash.MISSING);
    }

    @Test
    void amountsInAnUnknownNotationAreNeitherCategoriesNorIdentifiers() {
        assertThatThrownBy(() -> read("x", row -> "R " + (100 + row % 50) + ".50"))
                .hasMessageContaining("is not a number");
        assertThatThrownBy(() -> read("x", row -> "ca. " + row + ",50")).hasMessageContaining("is not a number");
    }

    @Test
    void theWholeColumnDecidesAndNotItsStart() {
        Column.Numbers late = numbers(table("x", 10_600, row -> row < 10_300 ? "-" : "$" + row));
        assertThat(late.form()).isEqualTo(new NumberForm("$", NumberForm.Dash.ZERO, false));
        assertThat(late.values().toArray()).startsWith(0).endsWith(10_599);
        assertThatThrownBy(() -> numbers(table("x", 10_600, row -> row < 10_300 ? "0.5" : "50%")))
                .hasMessageContainingAll("row 10300", "has the unit \"%\"");
        assertThatThrownBy(() -> numbers(table("x", 10_600, row -> row == 10_300 ? "ann@example.org" : row % 9)))
                .hasMessageContainingAll("row 10300", "is not a number");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A1;A2;B1",
                "12B;14B;16B",
                "12A;12B;14C",
                "1st;2nd;3rd;4th",
                "1-5;6-10;11-20",
                "0;1;2;3+",
                "2 years;3 years;4 years;10+ years;< 1 year",
                "1 Good;2 Fair;3 Poor",
                "4WD;2WD",
                "CAD001;CAD002",
                "$5,000 to $9,999;$10,000 or more",
                "< 0 DM;1 - 200 DM;unknown",
                "F;Y",
                "yes;no;unknown",
                "Decile 01;Decile 10",
                "Market 11;Market 12",
                "May;Jun;Jul",
                "62.01.10;47.11.20;10.11.12",
                "1.2.3;1.2.10",
                "2010-2015;2016-2020"
            })
    void codesStayCategories(String cells) {
        assertThat(((Column.Labels) read(repeating(cells), options()).orElseThrow()).labels())
                .containsExactly(cells.split(";"));
    }

    @Test
    void numbersThatBecomeCategoriesAreAnnounced() {
        read(repeating("0;1;2;3+"), options());
        assertThat(warnings).map(Problem::code).containsExactly("NUMBERS_AS_CATEGORIES");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true;false;", "T;f;NA", "Yes;NO;\\N", "y;n;null", "True;0;;false;1", "1.0;no;.;yes"})
    void wordsForTrueAndFalseAreABoolean(String cells) {
        Column.Numbers column = numbers(repeating(cells));
        assertThat(column.trueOrFalse()).isTrue();
        assertStartsWith(column.values().toArray(), "1;0;NaN");
    }

    @Test
    void onlyAColumnOfZeroAndOneReadsBooleans() {
        assertThat(numbers(repeating("0;1;")).form().readsBooleans()).isTrue();
        assertThat(numbers(repeating("0;1;2")).form().readsBooleans()).isFalse();
        assertThat(numbers(repeating("0%;1%")).form().readsBooleans()).isFalse();
    }

    @Test
    void spellingsWithOneKeyAreOneLabel() {
        Column.Labels column = (Column.Labels)
                read(repeating("Köln;KÖLN;Ko\u0308ln;#n/a;Bonn"), options()).orElseThrow();
        assertThat(column.labels()).containsExactly("Köln", "Bonn");
        assertThat(column.labelOfRow()).startsWith(0, 0, 0, Column.Labels.MISSING, 1);
    }

    @Test
    void statedCategoriesMatchAsNumbersOnlyIfThatMergesNone() {
        CompileOptions.Builder stated = options().categorical(List.of("x"));
        assertStartsWith(
                ((Column.Codes) read(repeating("1;1.0;02;2.5"), stated).orElseThrow())
                        .values()
                        .toArray(),
                "1;1;2;2.5");
        for (String cells : List.of("1.1;1.10", "01;001", "1000;1e3", "90071992547409921;12")) {
            assertThat(((Column.Labels) read(repeating(cells), stated).orElseThrow()).labels())
                    .containsExactly(cells.split(";"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd",
                "yyyy-MM-dd'T'HH:mm:ssXXX",
                "yyyy-MM-dd HH:mm:ss.SSS z",
                "yyyy/M/d",
                "dd/MM/yyyy",
                "M/d/yy",
                "M/d/yyyy h:mm a",
                "dd.MM.yyyy",
                "dd.MM.yy",
                "d.M.yyyy",
                "MMM-yyyy",
                "MMM-yy",
                "ddMMMyyyy",
                "ddMMMyyyy:HH:mm:ss",
                "dd-MMM-yy",
                "MMM dd, yyyy",
                "MMMM d, yyyy",
                "d MMMM yyyy",
                "MMMM yyyy",
                "d MMM",
                "yyyy-MM",
                "MM/yyyy",
                "yyyy'Q'Q",
                "EEE, dd MMM yyyy HH:mm:ss Z",
                "EEE MMM dd HH:mm:ss z yyyy",
                "yyyy-MM-dd-HH.mm.ss.SSSSSS",
                "yyyyMMdd'T'HHmmss",
                "yyyyMMdd",
                "yyyyMM",
                "ddMMyyyy",
                "yyyyMMddHHmmss"
            })
    void datesAreLeftOutUnlessAskedFor(String pattern) {
        ZonedDateTime start = LocalDate.of(2011, 12, 1).atTime(9, 5).atZone(ZoneId.of("Europe/Paris"));
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
        TableSource table =
                table("x", ROWS, row -> row == 9 ? "unknown" : format.format(start.plusDays(row % 40 * 17L)));
        assertThat(read(table, options())).isEmpty();
        assertThat(warnings).map(Problem::code).containsExactly("DATES_LEFT_OUT");
        assertThat(read(
                        table("x", ROWS, row -> format.format(start.plusDays(row % 3 * 100L))),
                        options().include(List.of("X"))))
                .isPresent();
    }

    @Test
    void aCountOfDaysOrSecondsIsADateOnlyByItsName() {
        for (String name : List.of("app_dt", "IssueDate", "date_opened", "created_at")) {
            assertThat(read(name, row -> 22_646 + row % 100)).as(name).isEmpty();
            assertThat(read(name, row -> 1_700_000_000 + row % 50 * 86_400))
                    .as(name)
                    .isEmpty();
        }
        for (String name : List.of("debt", "paid_to_date", "mandate", "x")) {
            assertThat(read(name, row -> 22_646 + row % 100)).as(name).isPresent();
        }
        assertThat(read("days_to_due_date", row -> row % 90)).isPresent();
        assertThat(read("recovered", row -> row == 5 ? 200_105 : 0)).isPresent();
    }

    @Test
    void identifiersAreLeftOut() {
        assertThat(read("n", row -> row + 1)).isEmpty();
        assertThat(read("n", row -> 70_000 + row * 77 % ROWS)).isEmpty();
        assertThat(read("n", row -> random.nextLong(10_000_000_000L))).isEmpty();
        assertThat(read("n", row -> "9007199254740992" + row % 3)).isEmpty();
        assertThat(read("account", row -> 100_000 + random.nextInt(900_000))).isEmpty();
        assertThat(read("Loan No.", row -> random.nextInt(90_000))).isEmpty();
        assertThat(read("customerId", row -> row / 4 * 13)).isEmpty();
        assertThat(read("n", row -> new UUID(row % 12, 7).toString())).isEmpty();
        assertThat(read("n", row -> "person" + row % 12 + "@example.org")).isEmpty();
        assertThat(read("n", row -> "DE" + (8_937_040_044L + row))).isEmpty();
        assertThat(read("invoice_no", row -> (row % 50 == 0 ? "C" : "") + (536_365 + row)))
                .isEmpty();
        assertThat(warnings).map(Problem::code).hasSize(11).containsOnly("IDENTIFIER_LEFT_OUT");
        assertThat(read(table("n", ROWS, row -> row + 1), options().include(List.of("n"))))
                .isPresent();
    }

    @Test
    void amountsThatAllDifferAreKept() {
        assertThat(read("x", row -> 100_000 + random.nextInt(900_000))).isPresent();
        assertThat(read("x", row -> (long) Math.exp(20 + random.nextGaussian())))
                .isPresent();
        assertThat(read("x", row -> "$" + (1000 + row * 77 % ROWS))).isPresent();
        assertThat(read("income", row -> 100_000_000 + random.nextInt(900_000_000)))
                .isPresent();
        assertThat(read("account_balance", row -> 10_000 + random.nextInt(90_000)))
                .isPresent();
        assertThat(read("employees_num", row -> random.nextInt(500))).isPresent();
        assertThat(read("price_index", row -> 100 + random.nextInt(200))).isPresent();
        assertThat(warnings).isEmpty();
    }

    @Test
    void noWarningNamesARareLabel() {
        read("x", row -> row == 3 ? "Self\u2013employed." : row % 2 == 0 ? "self-employed" : "clerk");
        read("x", row -> row == 3 ? "7+" : row % 4);
        assertThat(warnings).map(Problem::code).containsExactly("LABELS_LOOK_ALIKE", "NUMBERS_AS_CATEGORIES");
        assertThat(warnings.toString()).contains("self-employed").doesNotContain("Self", "7+");
    }
}
