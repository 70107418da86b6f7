package dev.compileml4j.model.card;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.spec.InputPrecision;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WrittenCutTest {
    private static String range(double above, double upTo) {
        Bin.Range range = new Bin.Range(above, upTo, "");
        return new Bin(Bin.MatchRule.NUMBER, Optional.of(range), List.of(), List.of(), false, false).describe();
    }

    private static double under(float limit) {
        return InputPrecision.FLOAT32.fold(Math.nextDown(limit));
    }

    @Test
    void aRangeReadsAsItsSourceWroteIt() {
        assertThat(range(under(1), under(2))).isEqualTo("≥ 1 and < 2");
        assertThat(range(InputPrecision.FLOAT32.fold(0.5), under(14190.44f))).isEqualTo("> 0.5 and < 14190.44");
        assertThat(range(Math.nextDown(0.3), 0.7)).isEqualTo("≥ 0.3 and ≤ 0.7");
        assertThat(range(under(0), InputPrecision.FLOAT32.fold(0))).isEqualTo("rounds to 0");
        assertThat(range(8388608.5, Double.MAX_VALUE)).isEqualTo("> 8388608.5 and ≤ 1.7976931348623157e+308");
    }

    @Test
    void theWordsPartTheNumbersAsTheCutDoes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 3000; trial++) {
            double number = Math.rint(random.nextGaussian() * 1e5) / Math.pow(10, random.nextInt(8));
            for (double cut : new double[] {
                number, Math.nextDown(number), under((float) number), InputPrecision.FLOAT32.fold(number), number / 3
            }) {
                WrittenCut written = WrittenCut.of(cut);
                double limit = written.afterRounding() ? (float) written.number() : written.number();
                for (double value : new double[] {cut, Math.nextUp(cut)}) {
                    double compared = written.afterRounding() ? (float) value : value;
                    assertThat(written.strict() ? compared < limit : compared <= limit)
                            .as("%s at %s", value, written)
                            .isEqualTo(value <= cut);
                }
            }
        }
    }
}
