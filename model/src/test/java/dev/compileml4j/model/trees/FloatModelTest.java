package dev.compileml4j.model.trees;

import static dev.compileml4j.model.trees.FloatTree.leaf;
import static dev.compileml4j.model.trees.FloatTree.split;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatModelTest {
    @Test
    void addsItsTreesAndSendsAThresholdLeft() {
        FloatTree tree = split(0, 1, split(1, 5, leaf(1), leaf(2)), split(1, 7, leaf(4), leaf(8)));
        FloatModel model = new FloatModel(100, List.of(tree, leaf(10)));
        assertThat(model.depth()).isEqualTo(2);
        assertThat(model.predict(new double[] {1, 5})).isEqualTo(111);
        assertThat(model.predict(new double[] {1, 6})).isEqualTo(112);
        assertThat(model.predict(new double[] {Math.nextUp(1.0), 6})).isEqualTo(114);
        assertThat(model.predict(new double[] {2, 8})).isEqualTo(118);
    }

    @Test
    void refusesACycle() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FloatTree(new int[1], new double[1], new int[1], new int[1], new double[1]));
    }

    /** As a float, 0.3 rounds up to 0.30000001192..., so it goes right of a threshold of 0.3. */
    @ParameterizedTest
    @CsvSource({"1.279, 2, false, 1.27", "-1.271, 2, false, -1.28", "0.3, 1, false, 0.3", "0.3, 1, true, 0.2"})
    void aShortThresholdKeepsTheRouteOfShortInputs(double threshold, int decimals, boolean float32, double expected) {
        FloatModel model = new FloatModel(0, List.of(split(0, threshold, leaf(0), leaf(1))));
        assertThat(DecimalThresholds.apply(model, decimals, float32)
                        .trees()
                        .get(0)
                        .threshold(0))
                .isEqualTo(expected);
    }
}
