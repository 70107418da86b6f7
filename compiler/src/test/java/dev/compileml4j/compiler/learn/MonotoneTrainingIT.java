package dev.compileml4j.compiler.learn;

import static dev.compileml4j.compiler.learn.Sample.options;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.trees.DecisionTree;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MonotoneTrainingIT {
    private static final Map<String, Integer> DIRECTIONS = Map.of("up", 1, "down", -1, "free", 0);

    /** The truth breaks both constraints, by itself and in pairs. */
    private static Sample contrary() {
        Sample sample = new Sample(8000, 1);
        double[] up = sample.normal("up");
        double[] down = sample.normal("down");
        double[] free = sample.normal("free");
        return sample.outcomes(row -> up[row]
                + Math.sin(3 * up[row])
                - down[row]
                + 0.4 * down[row] * down[row]
                + up[row] * (free[row] + 0.7 * down[row]));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void everyTreeObeysByItself(int depth) {
        LearnedModel learned = contrary().learn(options().depth(depth).monotone(DIRECTIONS));
        assertThat(learned.model().mains().stream().map(MainEffect::direction)).containsExactly(1, -1, 0);
        assertThat(violations(learned, 0, 1)).isZero();
        assertThat(violations(learned, 1, -1)).isZero();
        assertThat(contrary().shareOfTrueGini(learned)).isGreaterThan(0.75);
    }

    @Test
    void theSameDataIsNotMonotoneUnasked() {
        LearnedModel learned = contrary().learn(options());
        assertThat(violations(learned, 0, 1)).isPositive();
        assertThat(violations(learned, 1, -1)).isPositive();
    }

    @Test
    void aConstraintAgainstTheDataLeavesTheColumnFlat() {
        Sample sample = new Sample(2000, 2);
        double[] a = sample.normal("a");
        LearnedModel learned =
                sample.outcomes(row -> -2 * a[row]).learn(options().monotone(Map.of("a", 1)));
        assertThat(Sample.at(learned, "a", 9)).isEqualTo(Sample.at(learned, "a", -9));
    }

    @Test
    void aGapKeepsItsOwnRisk() {
        Sample sample = new Sample(3000, 3);
        double[] a = sample.numbers("a", row -> row % 5 == 0 ? Double.NaN : sample.random.nextDouble());
        LearnedModel learned = sample.outcomes(row -> Double.isNaN(a[row]) ? -3 : a[row])
                .learn(options().monotone(Map.of("a", 1)));
        assertThat(learned.model().mains().stream().map(MainEffect::direction)).containsExactly(1, 0);
        assertThat(Sample.at(learned, "a_missing", 1)).isLessThan(Sample.at(learned, "a", 0) - 2);
    }

    private static int violations(LearnedModel learned, int feature, int direction) {
        Random random = new Random(0);
        List<DecisionTree> trees = learned.trees().trees();
        int violations = 0;
        for (int trial = 0; trial < 3000; trial++) {
            double[] low = random.doubles(3, -3, 3).toArray();
            double[] high = low.clone();
            high[feature] += random.nextDouble();
            for (DecisionTree tree : trees) {
                violations += direction * (tree.predict(high) - tree.predict(low)) < 0 ? 1 : 0;
            }
        }
        return violations;
    }
}
