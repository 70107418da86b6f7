package dev.compileml4j.runtime;

import static dev.compileml4j.runtime.EngineTest.assertAgreesPerTree;
import static dev.compileml4j.runtime.EngineTest.assertBatchesAgree;
import static dev.compileml4j.runtime.EngineTest.columns;
import static dev.compileml4j.runtime.EngineTest.integers;
import static dev.compileml4j.runtime.EngineTest.withExtremes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.LiteralDecision;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The long comparisons with the specification, which run with the optimising JIT on. */
class EngineIT {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 6})
    void irregularArtifactsAgreeWithTheWholeEnsembleDerivation(int depth) {
        for (int seed = 0; seed < (depth == 2 ? 400 : 60); seed++) {
            String json = RandomArtifact.irregular(depth, seed).json();
            Decider decider = Decider.of(Documents.seal(json));
            LiteralRuntime literal = new LiteralRuntime(json);
            List<double[]> rows = withExtremes(EdgeRows.of(json, 40, seed));
            for (double[] row : rows) {
                assertThat(integers(decider, decider.decide(row)))
                        .as("seed %d", seed)
                        .isEqualTo(literal.decide(row));
            }
            assertBatchesAgree(decider, rows);
        }
    }

    /** From dense grids to more features than the bin indexes have room for, and on both sides of 32 bits. */
    @ParameterizedTest
    @CsvSource({
        "2,2000,5000",
        "23,1200,7000",
        "300,3000,5000",
        "3000,3000,5000",
        "1000,120,20000",
        "100,120,20000",
        "16,16,9000000",
        "16,16,4000000",
        "2,4,60000000"
    })
    void largeArtifactsAgreeWithThePerTreeDerivation(int features, int trees, long leafMicro) {
        assertAgreesPerTree(new RandomArtifact(features, trees, 2, leafMicro, false, 7).json());
    }

    /** Long enough for the JIT to vectorise the batch's loops, while other threads use the same decider. */
    @Test
    void threadsShareOneDecider() {
        String json = RandomArtifact.ordinary(23, 120, 5).json();
        Decider decider = Decider.of(Documents.seal(json));
        LiteralRuntime literal = new LiteralRuntime(json);
        List<double[]> rows = EdgeRows.of(json, 1000, 5);
        List<LiteralDecision> expected =
                rows.stream().map(literal::decidePerTree).toList();
        double[][] columns = columns(rows);
        IntStream.range(0, 8).parallel().forEach(thread -> {
            Batch batch = decider.newBatch(rows.size());
            for (int round = 0; round < 40; round++) {
                batch.decide(columns, 0, rows.size());
            }
            for (int r = 0; r < rows.size(); r++) {
                assertThat(integers(decider, batch.toDecision(r))).isEqualTo(expected.get(r));
                assertThat(integers(decider, decider.decide(rows.get(r)))).isEqualTo(expected.get(r));
            }
        });
    }
}
