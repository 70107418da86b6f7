package dev.compileml4j.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Limits;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expected scores come from the literal runtime, which walks the artifact's own trees. */
class AdditiveModelTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "1, 2", "2, 3", "2, 4", "2, 5", "2, 6", "2, 7", "2, 8", "4, 9", "4, 10"})
    void anArtifactReadBackScoresAlikeAsTablesAndAsNewTrees(int depth, long seed) {
        check(RandomArtifact.irregular(depth, seed).json(), depth, seed);
    }

    @Test
    void theLargestLeavesThatAnArtifactMayHoldAreStillExact() {
        check(new RandomArtifact(3, 50, 2, Limits.MAX_SUM_MICRO / 50, false, 11).json(), 2, 11);
    }

    private static void check(String json, int depth, long seed) {
        ArtifactContent content = Artifacts.content(Artifacts.seal(JsonReader.read(json)));
        AdditiveModel model = AdditiveModel.of(content);
        TreeEnsemble lowered = Lowering.toTrees(model, depth);
        assertThat(lowered.depth()).isLessThanOrEqualTo(depth);
        assertThat(model.deepTrees().isEmpty()).isEqualTo(content.model().exactAttribution());
        LiteralRuntime literal = new LiteralRuntime(json);
        for (double[] row : EdgeRows.of(json, 200, seed)) {
            double[] imputed = new double[row.length];
            Arrays.setAll(
                    imputed,
                    at -> Double.isNaN(row[at]) ? content.features().baseline().get(at) : row[at]);
            double expected = (double) literal.rawMicro(row);
            assertThat(lookUp(model, imputed)).isEqualTo(expected);
            assertThat(lowered.predict(imputed) + 0.0).isEqualTo(expected);
        }
    }

    private static double lookUp(AdditiveModel model, double[] row) {
        double sum = model.base();
        for (int feature = 0; feature < row.length; feature++) {
            sum += model.mains().get(feature).valueAt(row[feature]);
        }
        for (PairEffect pair : model.pairs()) {
            sum += pair.grid()[cell(pair.rowCuts(), row[pair.first()])][cell(pair.columnCuts(), row[pair.second()])];
        }
        return sum + new TreeEnsemble(0, model.deepTrees()).predict(row);
    }

    private static int cell(double[] cuts, double value) {
        return (int) Arrays.stream(cuts).filter(cut -> cut < value).count();
    }

    @ParameterizedTest
    @CsvSource({"-Infinity, 1, 1, 7 7 0 0", "1, Infinity, 1, 0 0 7 7", "0, 2, 1, 0 7 7 0", "0, 2, 2, 0 7 7 0"})
    void anAdjustmentMovesItsRangeAlone(double above, double upTo, int depth, String expected) {
        MainEffect flat = new MainEffect("a", new double[0], new double[1], 0);
        TreeEnsemble trees = Lowering.toTrees(
                new AdditiveModel(
                        0, List.of(flat), List.of(), List.of(), List.of(new RangeAdjustment(0, above, upTo, 7))),
                depth);
        assertThat(trees.depth()).isEqualTo(depth);
        assertThat(IntStream.range(0, 4).mapToObj(value -> String.valueOf((int) trees.predict(new double[] {value}))))
                .containsExactly(expected.split(" ", -1));
    }
}
