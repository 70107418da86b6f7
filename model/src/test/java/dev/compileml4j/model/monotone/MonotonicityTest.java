package dev.compileml4j.model.monotone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sets the verdict on random small ensembles against a search of every cell of their grid. */
class MonotonicityTest {
    private static final int LEVELS = 3;
    private static final int LEAF = -2;
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final Features FEATURES = new Features(
            NAMES,
            List.of(1.0, 1.0, 1.0),
            MissingPolicy.BASELINE,
            Map.of(),
            IntStream.range(0, NAMES.size())
                    .mapToObj(i -> Input.plain(NAMES.get(i), i))
                    .toList());

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void theVerdictAgreesWithTryingEveryRow(int depth) {
        Random random = new Random(depth);
        int held = 0;
        int violated = 0;
        for (int trial = 0; trial < 500; trial++) {
            List<Tree> trees = Stream.generate(() -> tree(depth, random))
                    .limit(1 + trial % 3)
                    .toList();
            int direction = trial % 2 == 0 ? 1 : -1;
            InputPrecision precision = trial % 5 == 0 ? InputPrecision.FLOAT32 : InputPrecision.FLOAT64;
            Model model = new Model(LatentMap.MICRO_SCALE, 0, precision, trees, List.of(direction, 0, 0));
            Verdict verdict = Monotonicity.verify(new ArtifactContent(
                    LatentMap.SCALE,
                    model,
                    Optional.empty(),
                    new Bands(List.of(0L, 1000L), List.of("all")),
                    FEATURES,
                    Map.of(),
                    1,
                    Json.object()));
            if (verdict instanceof Verdict.Violated example) {
                violated++;
                assertThat(example.lowerRow().get(0))
                        .isLessThan(example.higherRow().get(0));
                assertThat(example.lowerRow().subList(1, 3))
                        .isEqualTo(example.higherRow().subList(1, 3));
                assertThat(direction * (example.higherRawMicro() - example.lowerRawMicro()))
                        .isNegative();
                assertThat(holdsEverywhere(trees, direction)).isFalse();
            } else if (verdict instanceof Verdict.Holds) {
                held++;
                assertThat(holdsEverywhere(trees, direction))
                        .as("trial %d", trial)
                        .isTrue();
            } else {
                assertThat(depth).as("only deep trees may stay unproven").isGreaterThan(2);
            }
        }
        assertThat(held).isGreaterThan(20);
        assertThat(violated).isGreaterThan(20);
    }

    private static boolean holdsEverywhere(List<Tree> trees, int direction) {
        return IntStream.range(0, (LEVELS - 1) * LEVELS * LEVELS).allMatch(cell -> {
            int a = cell / (LEVELS * LEVELS);
            int b = cell / LEVELS % LEVELS;
            int c = cell % LEVELS;
            return direction * (sum(trees, a + 1, b, c) - sum(trees, a, b, c)) >= 0;
        });
    }

    private static long sum(List<Tree> trees, int... row) {
        long sum = 0;
        for (Tree tree : trees) {
            int node = 0;
            while (!tree.isLeaf(node)) {
                node = row[tree.feature(node)] <= tree.threshold(node) ? tree.left(node) : tree.right(node);
            }
            sum += tree.valueMicro(node);
        }
        return sum;
    }

    /** A full tree, laid out as a heap. */
    private static Tree tree(int depth, Random random) {
        int splits = (1 << depth) - 1;
        int nodes = 2 * splits + 1;
        return new Tree(
                IntStream.range(0, nodes)
                        .map(node -> node < splits ? random.nextInt(NAMES.size()) : LEAF)
                        .toArray(),
                IntStream.range(0, nodes)
                        .mapToDouble(node -> random.nextInt(LEVELS - 1) + 0.5)
                        .toArray(),
                IntStream.range(0, nodes)
                        .map(node -> node < splits ? 2 * node + 1 : -1)
                        .toArray(),
                IntStream.range(0, nodes)
                        .map(node -> node < splits ? 2 * node + 2 : -1)
                        .toArray(),
                IntStream.range(0, nodes)
                        .mapToLong(node -> node < splits ? 0 : random.nextInt(4))
                        .toArray());
    }
}
