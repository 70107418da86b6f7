package dev.compileml4j.stats.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WeightedProportionTest {
    @Test
    void equalWeightsOfAnySizeGiveTheUnweightedInterval() {
        Interval plain = new Proportion(7, 40).rate().orElseThrow();
        Interval scaled = Proportion.of(new WeightSum(7, 70, 700), new WeightSum(33, 330, 3300))
                .rate()
                .orElseThrow();
        assertThat(new double[] {scaled.value(), scaled.lower(), scaled.upper()})
                .containsExactly(new double[] {plain.value(), plain.lower(), plain.upper()}, within(1e-12));
    }

    /** One class is kept whole, and one row in ten of the other, with a weight of 10. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theIntervalOfAnUndersampledClassCoversNineteenTimesInTwenty(boolean goodsAreThinned) {
        Random random = new Random(1);
        int covered = 0;
        for (int trial = 0; trial < 1000; trial++) {
            WeightSum bad = WeightSum.NONE;
            WeightSum good = WeightSum.NONE;
            for (int row = 0; row < 3000; row++) {
                boolean isBad = random.nextDouble() < 0.15;
                double weight = isBad == goodsAreThinned ? 1 : random.nextInt(10) == 0 ? 10 : 0;
                bad = isBad ? bad.plus(weight) : bad;
                good = isBad ? good : good.plus(weight);
            }
            covered += Proportion.of(bad, good).rate().orElseThrow().contains(0.15) ? 1 : 0;
        }
        assertThat(covered).isBetween(930, 970);
    }
}
