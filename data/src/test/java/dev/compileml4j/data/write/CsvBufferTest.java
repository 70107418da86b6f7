package dev.compileml4j.data.write;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvBufferTest {
    private static String readBack(String text) {
        return CsvReader.builder()
                .ofSingleCsvRecord(new CsvBuffer(0).row(List.of(text, "end")).toString())
                .getField(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =HYPERLINK(\"x\",\"y\")", "-1e3+A1"})
    void aFormulaStaysText(String text) {
        assertThat(readBack(text)).isEqualTo("'" + text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "007", "-12", "+1.5e-3", "-1,5", "a=b", "say \"hi\"", "a,b;c", "x\r\ny", "d\u00e9bit"})
    void anythingElseIsUnchanged(String text) {
        assertThat(readBack(text)).isEqualTo(text);
    }

    @Test
    void integersAreThoseOfTheJdk() {
        Random random = new Random(3);
        LongStream edges = LongStream.of(0, 9, 10, -10, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE);
        LongStream.concat(edges, LongStream.range(0, 2_000).map(i -> random.nextLong() >> i))
                .forEach(value ->
                        assertThat(new CsvBuffer(0).integer(value).endRow()).hasToString(value + "\n"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1_500, 100_000, 999_999, 1_000_000})
    void millionthsHaveSixPlaces(int value) {
        assertThat(new CsvBuffer(0).millionths(value).empty().endRow())
                .hasToString(BigDecimal.valueOf(value, 6).toPlainString() + ",\n");
    }

    @Test
    void numbersOfEveryLengthAreWrittenAsJavaWritesThem() {
        Random random = new Random(3);
        CsvBuffer csv = new CsvBuffer(1);
        StringBuilder expected = new StringBuilder();
        for (int four = 0; four < 10_000; four++) {
            long any = random.nextLong() >> random.nextInt(Long.SIZE);
            int twice = four * 10_001;
            int ppm = four == 0 ? 1_000_000 : random.nextInt(1_000_000) >> random.nextInt(20);
            csv.integer(four)
                    .integer(-twice)
                    .integer(twice + 1L)
                    .integer(any)
                    .millionths(ppm)
                    .endRow();
            expected.append(four + "," + -twice + "," + (twice + 1) + "," + any + ",")
                    .append(BigDecimal.valueOf(ppm, 6).toPlainString())
                    .append('\n');
        }
        assertThat(csv.toString()).isEqualTo(expected.toString());
    }
}
