package dev.compileml4j.parquet.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScaledIntegerTest {
    @Test
    void aDecimalIsTheDoubleThatItsDigitsReadAs() {
        Random random = new Random(1);
        for (int turn = 0; turn < 30_000; turn++) {
            int scale = random.nextInt(30);
            BigInteger digits = new BigInteger(random.nextInt(random.nextBoolean() ? 56 : 130), random)
                    .multiply(BigInteger.TEN.pow(random.nextInt(scale + 1)))
                    .add(BigInteger.valueOf(random.nextInt(4) == 0 ? 1 : 0))
                    .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
            double expected = Double.parseDouble(digits + "e-" + scale);
            assertThat(ScaledInteger.toDouble(digits.toByteArray(), scale)).isEqualTo(expected);
            if (digits.bitLength() < Long.SIZE) {
                assertThat(ScaledInteger.toDouble(digits.longValueExact(), scale))
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void oneBeyondAnyDoubleIsNoNumber() {
        assertThat(ScaledInteger.toDouble(BigInteger.TEN.pow(400).toByteArray(), 2))
                .isNaN();
    }
}
