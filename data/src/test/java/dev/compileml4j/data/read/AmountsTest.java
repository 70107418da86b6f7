package dev.compileml4j.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.block.Amounts;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Notation;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An amount is the number as written, in its column's unit, or it is refused. */
class AmountsTest {
    @TempDir
    Path folder;

    private TableSource column(char delimiter, String... cells) {
        return new Tables(folder)
                .of(Stream.of(cells)
                        .map(cell -> "0" + delimiter + '"' + cell + "\"\n")
                        .collect(Collectors.joining("", "id" + delimiter + "x\n", "")));
    }

    private static List<Double> read(TableSource source, String unit) {
        return read(source, new Notation(unit, Optional.empty()));
    }

    private static List<Double> read(TableSource source, Notation notation) {
        return Tables.each(source, (block, row) -> Amounts.read(block, row, 1, notation));
    }

    private static double read(String cell, String unit) {
        return Amounts.read(
                Records.of("record", List.of("x"), List.of(cell)), 0, 0, new Notation(unit, Optional.empty()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $1,200.50      | $       | 1200.5
            $30,266        | $       | 30266
            $1.459         | $       | 1.459
            $.50           | $       | 0.5
            -$5            | $       | -5
            $-5            | $       | -5
            −$5            | $       | -5
            ($1,200.50)    | $       | -1200.5
            $ (1,200.50)   | $       | -1200.5
            $5-            | $       | -5
            $ -            | $       | 0
            1200           | $       | 1200
            1.200,50 €     | €       | 1200.5
            1 200,50 €     | €       | 1200.5
            1.200,- €      | €       | 1200
            5,00- €        | €       | -5
            €1,200         | €       | 1200
            EUR 12         | €       | 12
            12EUR          | EUR     | 12
            R$ 12,50       | R$      | 12.5
            CHF 1'200.–    | CHF     | 1200
            Rs. 1,23,456   | Rs.     | 123456
            1200円         | 円      | 1200
            $45k           | $ k     | 45
            $12/month      | $ /month| 12
            13.5%          | %       | 13.5
            13,5 %         | %       | 13.5
            (2.5%)         | %       | -2.5
            36 months      | months  | 36
            1 Month        | months  | 1
            2 yrs          | years   | 2
            12kg           | kg      | 12
            4 doors        | doors   | 4
            (14)           | ``      | -14
            1,200.50-      | ``      | -1200.5
            """)
    void reads(String cell, String unit, double value) {
        assertThat(read(cell, unit)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            €5         | $      | the column's unit is "$"
            CAD 5      | USD    | the column's unit is "USD"
            $5k        | $      | the column's unit is "$"
            $5         | %      | the column's unit is "%"
            3 years    | months | the column's unit is "months"
            € -        | $      | the column's unit is "$"
            12%        | ``     | numbers have none
            $5         | ``     | numbers have none
            60d        | ``     | numbers have none
            €1.200     | €      | ambiguous
            1,200 kg   | kg     | ambiguous
            $1,20      | $      | decimal comma
            -          | $      | withDash(ZERO)
            -          | ``     | withDash(MISSING)
            $1,2,3     | $      | not a number
            -$-5       | $      | not a number
            (-5)       | ``     | not a number
            ($5        | $      | not a number
            $5-10      | $      | not a number
            12.-       | ``     | not a number
            A1         | ``     | not a number
            12B        | ``     | not a number
            CAD001     | CAD    | not a number
            10+ years  | years  | not a number
            < 1 year   | years  | not a number
            1-5        | ``     | not a number
            """)
    void refuses(String cell, String unit, String cause) {
        assertThatThrownBy(() -> read(cell, unit))
                .isInstanceOf(BadRowException.class)
                .hasMessageContainingAll(cell, cause);
    }

    @Test
    void whatTheUserSaysOfADashComesBeforeWhatTrainingSaw() {
        TableSource source = column(',', "-", "—", "$ -");
        Notation zero = new Notation("$", Optional.of(Dash.ZERO));
        assertThat(read(source, zero)).containsExactly(0.0, 0.0, 0.0);
        assertThat(read(source.withDash(Dash.MISSING), zero)).containsExactly(Double.NaN, Double.NaN, Double.NaN);
        assertThat(read(source.withDash(Dash.ZERO), "$")).containsExactly(0.0, 0.0, 0.0);
    }

    @Test
    void threeDigitsAfterAMarkNeedTheTableOrTheCurrencyToSpeak() {
        assertThat(read(column(';', "44.000 €"), "€")).containsExactly(44_000.0);
        assertThat(read(column(';', "44.000 €", "1,459 €", "0,50 €"), "€")).containsExactly(44_000.0, 1.459, 0.5);
        assertThat(read(column(',', "44.000 €").withDecimalMark(DecimalMark.COMMA), "€"))
                .containsExactly(44_000.0);
        assertThat(read(column(',', "$1,200").withDecimalMark(DecimalMark.COMMA), "$"))
                .containsExactly(1.2);
        assertThatThrownBy(() -> read(column(';', "1,459 €"), "€"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("ambiguous");
        assertThatThrownBy(() -> read(column(';', "$1,200", "0,5"), "$"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("ambiguous");
    }

    @Test
    void everySumThatTheJdkFormatsAsMoneyComesBack() {
        List<BigDecimal> sums = new Random(5)
                .longs(300, -999_999_999, 999_999_999)
                .mapToObj(cents -> BigDecimal.valueOf(cents >> Math.floorMod(cents, 28), 2))
                .toList();
        for (Locale locale : List.of(
                Locale.US,
                Locale.UK,
                Locale.GERMANY,
                Locale.FRANCE,
                Locale.forLanguageTag("pt-BR"),
                Locale.forLanguageTag("sv-SE"))) {
            NumberFormat money = NumberFormat.getCurrencyInstance(locale);
            String[] cells = sums.stream().map(money::format).toArray(String[]::new);
            for (char delimiter : new char[] {',', ';'}) {
                assertThat(read(column(delimiter, cells), money.getCurrency().getSymbol(locale)))
                        .as("%s with %s", locale, delimiter)
                        .isEqualTo(sums.stream().map(BigDecimal::doubleValue).toList());
            }
        }
    }
}
