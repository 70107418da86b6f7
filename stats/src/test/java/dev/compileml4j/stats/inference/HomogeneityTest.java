package dev.compileml4j.stats.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HomogeneityTest {
    private static final double[] FIRST = {30, 0, 20, 50};
    private static final double[] SECOND = {10, 0, 40, 50};

    /** By hand: each sample expects 20, 30 and 50. With two degrees of freedom the tail of chi-squared is exp(-x / 2). */
    @Test
    void bothStatisticsMatchAHandCalculation() {
        double ratio = 2 * (30 * Math.log(1.5) + 10 * Math.log(0.5) + 20 * Math.log(2 / 3.0) + 40 * Math.log(4 / 3.0));
        double pearson = 2 * (100 / 20.0 + 100 / 30.0);

        assertThat(Homogeneity.ofFewCells(FIRST, SECOND).chance()).isCloseTo(Math.exp(-ratio / 2), within(1e-12));
        assertThat(Homogeneity.ofSparseCells(FIRST, SECOND).chance()).isCloseTo(Math.exp(-pearson / 2), within(1e-12));
        assertThat(Homogeneity.ofSparseCells(FIRST, SECOND).excessOver(0.01))
                .isCloseTo(pearson + 2 * Math.log(0.01), within(1e-7));
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 300, 3000})
    void nearlyEmptyCellsSeldomDifferByChance(int rows) {
        Random random = new Random(rows);
        int alarms = 0;
        for (int trial = 0; trial < 500; trial++) {
            alarms += Homogeneity.ofSparseCells(draw(random, 1000), draw(random, rows))
                                    .chance()
                            < 0.01
                    ? 1
                    : 0;
        }
        assertThat(alarms).isLessThan(13);
    }

    private static double[] draw(Random random, int rows) {
        double[] counts = new double[400];
        random.ints(rows, 0, counts.length).forEach(cell -> counts[cell]++);
        return counts;
    }
}
