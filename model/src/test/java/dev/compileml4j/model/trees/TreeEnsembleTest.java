package dev.compileml4j.model.trees;

import static dev.compileml4j.model.trees.DecisionTree.stump;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Tree;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeEnsembleTest {
    private static final DecisionTree TREE = new DecisionTree.Split(0, 1, stump(1, 5, 1, 2), stump(1, 7, 4, 8));

    @Test
    void addsItsTreesAndSendsAThresholdLeft() {
        TreeEnsemble model = new TreeEnsemble(100, List.of(TREE, new DecisionTree.Leaf(10)));
        assertThat(model.depth()).isEqualTo(2);
        assertThat(model.predict(new double[] {1, 5})).isEqualTo(111);
        assertThat(model.predict(new double[] {1, 6})).isEqualTo(112);
        assertThat(model.predict(new double[] {Math.nextUp(1.0), 6})).isEqualTo(114);
        assertThat(model.predict(new double[] {2, 8})).isEqualTo(118);
    }

    @Test
    void aRoundedTreeListsEachNodeBeforeThoseBelowIt() {
        Tree rounded = TREE.rounded(leaf -> (long) leaf);
        assertThat(IntStream.range(0, rounded.nodeCount()).map(rounded::right))
                .containsExactly(4, 3, -1, -1, 6, -1, -1);
        assertThat(DecisionTree.of(rounded)).isEqualTo(TREE);
    }

    /** As a float, 0.3 rounds up to 0.30000001192..., so it goes right of a threshold of 0.3. */
    @ParameterizedTest
    @CsvSource({"1.279, 2, false, 1.27", "-1.271, 2, false, -1.28", "0.3, 1, false, 0.3", "0.3, 1, true, 0.2"})
    void aShortThresholdKeepsTheRouteOfShortInputs(double threshold, int decimals, boolean float32, double expected) {
        double cut = (float32 ? InputPrecision.FLOAT32 : InputPrecision.FLOAT64).fold(threshold);
        assertThat(DecimalThresholds.largestGoingLeft(cut, decimals)).isEqualTo(expected);
    }
}
