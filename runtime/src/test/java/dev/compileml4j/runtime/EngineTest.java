package dev.compileml4j.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.LiteralDecision;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.TestJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The tables, for one row and for batches, against the specification as written. */
class EngineTest {

    @Test
    void gridsAndSievesBeyondTheirMemoryBudgetsStillGiveTheSameIntegers() {
        ObjectNode document =
                (ObjectNode) TestJson.parse(RandomArtifact.ordinary(2, 4000, 3).json());
        Random random = new Random(3);
        for (var tree : document.at("/model/trees")) {
            ((ObjectNode) tree)
                    .putPOJO(
                            "threshold",
                            DoubleStream.generate(random::nextGaussian).limit(7).toArray());
        }
        assertAgreesPerTree(document.toString());
    }

    @Test
    void aTreeAsDeepAsTheLimitIsAttributed() {
        String json = chain(60, 500, node -> node * node % 1009);
        double[] row = new double[60];
        Arrays.fill(row, 1);
        Decider decider = Decider.of(Documents.seal(json));
        assertThat(integers(decider, decider.decide(row))).isEqualTo(new LiteralRuntime(json).decide(row));
    }

    /** Each of 100 features contributes -97 times the last leaf of 10^15, so that the total is beyond a long. */
    @Test
    void contributionsTooLargeToAddUpRefuseTheRow() {
        long largestLeaf = 1_000_000_000_000_000L;
        Decider decider = Decider.of(Documents.seal(chain(100, 100, node -> node == 200 ? largestLeaf : 0)));
        double[] row = new double[100];
        Arrays.fill(row, 1);
        String message = "the contributions of this row are too large to add up in 64 bits";
        assertThatThrownBy(() -> decider.decide(row))
                .isInstanceOf(RowException.class)
                .hasMessage(message);
        assertThatThrownBy(() -> decider.newBatch(1).decide(columns(List.of(row)), 0, 1))
                .isInstanceOf(RowException.class)
                .hasMessage(message);
        assertThat(decider.score(row).rawMicro()).isEqualTo(largestLeaf + 500_000);
    }

    /** One tree in which every split has a leaf on its left, and the features take turns. */
    private static String chain(int features, int depth, IntToLongFunction leafMicro) {
        ObjectNode document = (ObjectNode) TestJson.parse(new RandomArtifact(features, 0, depth, 0, false, 1).json());
        ObjectNode chain = document.withObject("model").withArray("trees").addObject();
        for (int node = 0; node <= 2 * depth; node++) {
            boolean split = node % 2 == 0 && node < 2 * depth;
            chain.withArray("feature").add(split ? node / 2 % features : -2);
            chain.withArray("threshold").add(split ? 0.5 : 0.0);
            chain.withArray("left").add(split ? node + 1 : -1);
            chain.withArray("right").add(split ? node + 2 : -1);
            chain.withArray("value_micro").add(split ? 0 : leafMicro.applyAsLong(node));
        }
        return document.toString();
    }

    static void assertAgreesPerTree(String json) {
        Decider decider = Decider.of(Documents.seal(json));
        LiteralRuntime literal = new LiteralRuntime(json);
        List<double[]> rows = withExtremes(EdgeRows.of(json, 100, 1));
        for (double[] row : rows) {
            assertThat(integers(decider, decider.decide(row))).isEqualTo(literal.decidePerTree(row));
        }
        assertBatchesAgree(decider, rows);
    }

    static List<double[]> withExtremes(List<double[]> rows) {
        List<double[]> all = new ArrayList<>(rows);
        for (double value : new double[] {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN, 0.0, -0.0}) {
            all.add(Arrays.stream(rows.get(0)).map(unused -> value).toArray());
        }
        return all;
    }

    static void assertBatchesAgree(Decider decider, List<double[]> rows) {
        double[][] columns = columns(rows);
        Batch batch = decider.newBatch(17);
        for (int offset = 0; offset < rows.size(); offset += batch.capacity()) {
            int count = Math.min(batch.capacity(), rows.size() - offset);
            batch.decide(columns, offset, count);
            for (int r = 0; r < count; r++) {
                assertThat(batch.toDecision(r)).isEqualTo(decider.decide(rows.get(offset + r)));
            }
            batch.score(columns, offset, count);
            for (int r = 0; r < count; r++) {
                Score score = decider.score(rows.get(offset + r));
                assertThat(score).isEqualTo(decider.decide(rows.get(offset + r)).score());
                assertThat(new long[] {
                            batch.rawMicro(r),
                            batch.latentMicro(r),
                            batch.latentInt(r),
                            batch.bandIndex(r),
                            batch.pdPpm(r)
                        })
                        .containsExactly(
                                score.rawMicro(),
                                score.latentMicro(),
                                score.latentInt(),
                                score.bandIndex(),
                                score.pdPpm());
            }
        }
    }

    static double[][] columns(List<double[]> rows) {
        return IntStream.range(0, rows.get(0).length)
                .mapToObj(j -> rows.stream().mapToDouble(row -> row[j]).toArray())
                .toArray(double[][]::new);
    }

    static LiteralDecision integers(Decider decider, Decision decision) {
        List<String> names = decider.artifact().featureNames();
        Score score = decision.score();
        return new LiteralDecision(
                score.rawMicro(),
                score.latentMicro(),
                score.latentInt(),
                score.bandIndex(),
                score.pdPpm(),
                decision.baselineMicro(),
                decision.contributions().stream()
                        .map(Contribution::impactHalfMicro)
                        .toList(),
                decision.contributions().stream().map(Contribution::impactInt).toList(),
                decision.residualHalfMicro(),
                decision.adverseReasons().stream()
                        .map(reason -> names.indexOf(reason.feature()))
                        .toList(),
                decision.favorableReasons().stream()
                        .map(reason -> names.indexOf(reason.feature()))
                        .toList());
    }
}
