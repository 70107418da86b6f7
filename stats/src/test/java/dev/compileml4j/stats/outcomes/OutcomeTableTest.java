package dev.compileml4j.stats.outcomes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.compileml4j.stats.sample.Sampling;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every expected value is worked out by hand. */
class OutcomeTableTest {
    private final OutcomeTable table = OutcomeTable.of(
            3, row -> row < 2 ? 0 : 2, new double[] {1, 0, 0.25}, new double[] {1, 3, 2}, Sampling.independent(3));

    @Test
    void sumsEachCell() {
        assertThat(table.cells())
                .containsExactly(new OutcomeCounts(2, 4, 10, 1), OutcomeCounts.NONE, new OutcomeCounts(1, 2, 4, 0.5));
        assertThat(table.total()).isEqualTo(new OutcomeCounts(3, 6, 14, 1.5));
        assertThat(table.total().minus(table.cell(2))).isEqualTo(table.cell(0));
    }

    @Test
    void ratesAndEvidenceFollowTheWeights() {
        assertThat(table.cell(0).badRate()).isEqualTo(0.25);
        assertThat(table.cell(0).goodWeight()).isEqualTo(3);
        assertThat(table.cell(0).effectiveRows()).isEqualTo(1.6);
    }

    @Test
    void anEmptyCellHasNoRate() {
        assertThat(table.cell(1).badRate()).isNaN();
        assertThat(table.cell(1).boundedBadRate()).isZero();
        assertThat(table.cell(1).effectiveRows()).isZero();
        assertThat(table.cell(1).logLikelihood()).isZero();
    }

    @Test
    void mergingAddsCellByCellAndLeavesEarlierCopiesAlone() {
        List<OutcomeCounts> before = table.cells();
        OutcomeTable more = new OutcomeTable(3);
        more.add(0, 1, 5);

        table.merge(more);

        assertThat(table.cells()).containsExactly(new OutcomeCounts(3, 9, 35, 6), before.get(1), before.get(2));
        assertThat(before.get(0).rows()).isEqualTo(2);
        assertThatIllegalArgumentException().isThrownBy(() -> table.merge(new OutcomeTable(2)));
    }
}
