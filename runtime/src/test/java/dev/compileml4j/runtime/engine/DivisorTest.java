package dev.compileml4j.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.spec.Rounding;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DivisorTest {
    @Test
    void agreesWithExactDivisionOnAndBesideMultiplesAndHalves() {
        Random random = new Random(1);
        for (int trial = 0; trial < 100_000; trial++) {
            long d = 1 + (random.nextLong() >>> (24 + random.nextInt(40)));
            long multiple = (random.nextLong() >> (3 + random.nextInt(60))) / d * d;
            long n = multiple + (random.nextBoolean() ? d / 2 : 0) + random.nextInt(3) - 1;
            long halfAway = BigDecimal.valueOf(n)
                    .divide(BigDecimal.valueOf(d), RoundingMode.HALF_UP)
                    .longValueExact();
            Divisor divisor = new Divisor(d);
            assertThat(new long[] {divisor.floorDiv(n), divisor.divRha(n), Rounding.divRha(n, d)})
                    .containsExactly(Math.floorDiv(n, d), halfAway, halfAway);
            if (d < 1 << 30) {
                long size = Math.abs(n) % ((1 << 30) / d * d);
                assertThat(divisor.divRhaSmallSize(size)).isEqualTo(Rounding.divRha(size, d));
            }
            if (d <= Integer.MAX_VALUE) {
                assertThat(divisor.floorDivSmall((int) n)).isEqualTo(Math.floorDiv((int) n, (int) d));
            }
        }
    }

    @Test
    void realsRoundByTheFormulaAsWritten() {
        assertThat(Rounding.rha(-2.5)).isEqualTo(-3);
        assertThat(Rounding.rha(2.5)).isEqualTo(3);
        assertThat(Rounding.rha(0.49999999999999994)).isEqualTo(1);
    }
}
