package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Six columns that all interact have too many combinations to list, so the bounds come from straight lines and split steps. */
class MoveBoundIT {
    private static final double[] CUTS = {1, 2, 3, 4, 5, 6, 7, 8};
    private static final List<String> NAMES = List.of("p", "q", "r", "s", "t", "u");
    private static final Map<String, List<String>> VALUES = NAMES.stream()
            .collect(Collectors.toMap(name -> name, name -> List.of("1", "2", "3", "4", "5", "6", "7", "8", "9")));

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void noRecordPassesTheBoundsOfARefit(int seed) {
        Random random = new Random(seed * 7919L);
        DrawnModel was = DrawnModel.of(random, NAMES, CUTS, 50, false);
        DrawnModel now = DrawnModel.of(random, NAMES, CUTS, 50, false);
        // In log-odds, of a range that is about 30 wide.
        assertThat(DrawnModel.slackOfBounds(was, now, VALUES)[1]).isLessThan(3);
    }

    @Test
    void anEditIsBoundedExactlyInTheModelsOwnLogOdds() {
        DrawnModel was = DrawnModel.of(new Random(3), NAMES, CUTS, 50, false);
        double[] slack = DrawnModel.slackOfBounds(was, was.edited(4, 0, 20_000, 0), VALUES);
        assertThat(slack[1]).isCloseTo(0, within(1e-9));
        assertThat(slack[2]).isZero();
    }

    /** Odd scales, huge leaves, extreme thresholds and PDs of 0, against rows at their edges. */
    @Test
    void irregularArtifactsStayWithinTheirBounds() {
        for (int seed = 0; seed < 12; seed++) {
            List<String> documents = Stream.of(seed, seed + 1000)
                    .map(own -> RandomArtifact.irregular(2, own).json())
                    .toList();
            List<Artifact> both = documents.stream()
                    .map(json -> Artifacts.seal(JsonReader.read(json)))
                    .toList();
            ModelComparison found = Comparer.changes(both.get(0), both.get(1));
            assertThat(found.toJson()).contains("calibrated_log_odds");
            ModelChanges.MoveBound bound =
                    found.changes().orElseThrow().calibratedLogOdds().orElseThrow();
            List<LiteralRuntime> literal =
                    documents.stream().map(LiteralRuntime::new).toList();
            Random random = new Random(seed);
            for (int trial = 0; trial < 200; trial++) {
                double[] row = random.doubles(12)
                        .map(any -> Math.round(random.nextGaussian() * 15) / 10.0)
                        .toArray();
                double[] logOdds = IntStream.of(0, 1)
                        .mapToLong(side -> literal.get(side)
                                .decidePerTree(Arrays.copyOf(
                                        row, both.get(side).featureNames().size()))
                                .pdPpm())
                        .mapToDouble(ppm -> Math.log(ppm / (1e6 - ppm)))
                        .toArray();
                assertThat(logOdds[0] == logOdds[1] ? 0 : logOdds[1] - logOdds[0])
                        .as("seed " + seed)
                        .isBetween(
                                bound.lowest().bound() - 1e-9, bound.highest().bound() + 1e-9);
            }
        }
    }
}
