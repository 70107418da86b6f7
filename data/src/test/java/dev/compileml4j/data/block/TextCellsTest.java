package dev.compileml4j.data.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.number.NumberSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextCellsTest {
    private final Random random = new Random(7);

    @Test
    void plainNumbersHaveTheBitsThatJavaGivesThem() {
        List<String> texts =
                new ArrayList<>(List.of("0", "-0", "-0.0", "00000000", "99999999", "-9999999", ".5", "5."));
        for (int each = 0; each < 40_000; each++) {
            String fraction = random.nextBoolean() ? "" : "." + draw("0123456789", 18);
            texts.add((random.nextBoolean() ? "" : "-") + draw("0123456789", 10) + fraction);
        }
        double[] expected = texts.stream().mapToDouble(Double::parseDouble).toArray();
        assertThat(bits(inBulk(texts, NumberSyntax.IMPLIED_POINT))).isEqualTo(bits(expected));
        List<String> withCommas =
                texts.stream().map(text -> text.replace('.', ',')).toList();
        assertThat(bits(inBulk(withCommas, NumberSyntax.stated(DecimalMark.COMMA))))
                .isEqualTo(bits(expected));
    }

    @Test
    void anyCellReadsInBulkAsTheSyntaxHasIt() {
        List<String> texts = IntStream.range(0, 20_000)
                .mapToObj(each -> draw("00112233445566778899..,,--+e/:'\u2212\u00b9\u0660", 10))
                .toList();
        for (DecimalMark mark : DecimalMark.values()) {
            for (NumberSyntax.Basis basis : NumberSyntax.Basis.values()) {
                NumberSyntax syntax = new NumberSyntax(mark, basis);
                double[] expected = texts.stream()
                        .mapToDouble(text -> syntax.parse(text.toCharArray(), 0, text.length()))
                        .toArray();
                assertThat(bits(inBulk(texts, syntax))).isEqualTo(bits(expected));
            }
        }
    }

    private String draw(String alphabet, int longest) {
        StringBuilder text = new StringBuilder();
        for (int length = 1 + random.nextInt(longest); text.length() < length; ) {
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return text.toString();
    }

    private static double[] inBulk(List<String> texts, NumberSyntax syntax) {
        TextCells cells = new TextCells(0, 0);
        for (String text : texts) {
            cells.add(text.toCharArray(), 0, text.length());
            cells.endRow(1);
        }
        double[] numbers = new double[texts.size()];
        cells.numbers(0, numbers.length, 0, syntax, numbers);
        return numbers;
    }

    private static long[] bits(double[] numbers) {
        return IntStream.range(0, numbers.length)
                .mapToLong(at -> Double.doubleToLongBits(numbers[at]))
                .toArray();
    }
}
