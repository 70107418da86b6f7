package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The champion reads only {@code old}, and the challenger only {@code fresh}. Each scores 100 at 0 and 300 at 1, which is also the
 * PD in thousandths.
 *
 * <pre>
 * old  fresh  rows  bad
 *  0     0     50    5
 *  0     1     20   10
 *  1     0     10    1
 *  1     1     20   14
 * </pre>
 */
class ComparerTest {
    private static final String HEADER = "old,fresh,y,w,bureau,region";
    private static final int[][] BOOK = {{0, 0, 50, 5}, {0, 1, 20, 10}, {1, 0, 10, 1}, {1, 1, 20, 14}};
    private static final Artifact CHAMPION = stump("old");
    private static final Artifact CHALLENGER = stump("fresh");

    @TempDir
    Path folder;

    private static Artifact stump(String column) {
        Tree tree = new Tree(
                new int[] {0, -2, -2},
                new double[] {0.5, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, 200_000});
        Features features = new Features(
                List.of(column), List.of(0.0), MissingPolicy.BASELINE, Map.of(), List.of(Input.plain(column, 0)));
        return Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, 100_000, InputPrecision.FLOAT64, List.of(tree), List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 200L, 1000L), List.of(column + " low", column + " high")),
                features,
                Map.of(),
                5,
                Json.object()));
    }

    /** The bureau's score is the champion's, but higher for safer. */
    private static List<String> lines(int copies, double weight) {
        List<String> lines = new ArrayList<>();
        for (int[] cell : BOOK) {
            for (int row = 0; row < cell[2] * copies; row++) {
                lines.add(cell[0] + "," + cell[1] + "," + (row < cell[3] * copies ? 1 : 0) + "," + weight + ","
                        + (700 - 100 * cell[0]) + (cell[0] == 0 ? ",north" : ",south"));
            }
        }
        return lines;
    }

    private ModelComparison compare(Comparer.Builder builder, List<String> lines) throws IOException {
        return builder.build().compare(CHALLENGER, PlantedBook.table(folder, HEADER, lines.toArray(String[]::new)));
    }

    private static Comparer.Builder withOutcomes() {
        return Comparer.against(CHAMPION).outcomeColumn("y");
    }

    /** A score of two values has a Gini of its share of the bad rows less its share of the good ones. */
    @Test
    void ranksOverallAndBySegment() throws IOException {
        ModelComparison found = compare(withOutcomes().segmentColumn("region"), lines(1, 1));
        ModelComparison.GiniDifference gini = found.gini().orElseThrow();
        assertThat(gini.champion().value()).isCloseTo(15 / 30.0 - 15 / 70.0, within(1e-12));
        assertThat(gini.challenger().value()).isCloseTo(24 / 30.0 - 16 / 70.0, within(1e-12));
        // The change in a row's score is +1, 0 or -1, and the variance is that of its mean in each class.
        double error = Math.sqrt((11 - 81 / 30.0) / 29 / 30 + (19 - 1 / 70.0) / 69 / 70);
        assertThat(gini.difference().upper() - gini.difference().value()).isCloseTo(1.959964 * error, within(1e-6));
        assertThat(found.conclusion()).isEqualTo(ModelComparison.Conclusion.CHALLENGER_BETTER);
        assertThat(found.giniBySegment().get("north").difference().value())
                .isCloseTo(10 / 15.0 - 10 / 55.0, within(1e-12));
        assertThat(found.championCalibration().orElseThrow().predicted()).isCloseTo(0.16, within(1e-12));
        assertThat(found.challengerCalibration().orElseThrow().predicted()).isCloseTo(0.18, within(1e-12));
        assertThat(found.bandMigration())
                .extracting(move -> move.from() + ", " + move.to() + ", "
                        + move.population().rows())
                .containsExactly(
                        "old low, fresh low, 50.0",
                        "old low, fresh high, 20.0",
                        "old high, fresh low, 10.0",
                        "old high, fresh high, 20.0");
        assertThat(found.toText().lines()).allMatch(line -> line.length() <= 100);
    }

    /** The champion approves 70 rows. The challenger approves its 60 safe ones, and a quarter of each of the other 40. */
    @Test
    void swapsAtAnEqualRateBySharingOutTies() throws IOException {
        ModelComparison.SwapSets swap =
                compare(withOutcomes().cutoff(200), lines(1, 1)).swapSets().orElseThrow();
        assertThat(swap.approvalRate()).isEqualTo(0.7);
        assertThat(swap.swappedIn().rows()).isEqualTo(10 + 20 / 4.0);
        assertThat(swap.swappedOut().rows()).isEqualTo(20 * 3 / 4.0);
        assertThat(swap.swappedIn().badRate().orElseThrow().value()).isCloseTo((1 + 14 / 4.0) / 15, within(1e-12));
        assertThat(swap.swappedOut().badRate().orElseThrow().value()).isCloseTo(0.5, within(1e-12));
        assertThat(swap.swappedIn().challengerPd().orElseThrow()).isCloseTo((10 * 0.1 + 5 * 0.3) / 15, within(1e-12));
        assertThat(swap.drivers())
                .extracting(ModelComparison.SwapDriver::column)
                .containsExactly("old", "fresh");
        assertThat(swap.drivers().get(0).inChampion().orElseThrow()).isCloseTo(200, within(1e-9));
        assertThat(swap.drivers().get(1).inChallenger()).isCloseTo(200 / 3.0 - 200, within(1e-9));
    }

    @Test
    void theOrderOfRowsAndTheThreadsChangeNothing() throws IOException {
        List<String> lines = lines(30, 1);
        String json =
                compare(withOutcomes().approvalRate(0.437).threads(1), lines).toJson();
        Collections.shuffle(lines, new Random(1));
        String shuffled =
                compare(withOutcomes().approvalRate(0.437).threads(3), lines).toJson();
        for (String part : List.of("swap_sets", "band_migration", "gini/difference/value")) {
            assertThat(TestJson.parse(shuffled).at("/table/" + part))
                    .isEqualTo(TestJson.parse(json).at("/table/" + part))
                    .isNotEqualTo(TestJson.parse("{}").path("absent"));
        }
    }

    @Test
    void rareSegmentsAreNotNamed() throws IOException {
        List<String> lines = lines(1, 1);
        lines.addAll(List.of("0,1,1,1,700,islet", "0,0,0,1,700,reef"));
        assertThat(compare(withOutcomes().segmentColumn("region"), lines).giniBySegment())
                .containsOnlyKeys("north", "south", "(rare segments)");
    }

    @Test
    void aModelSwapsNobodyWithItself() throws IOException {
        ModelComparison found = compare(Comparer.against(CHALLENGER).approvalRate(0.33), lines(1, 1));
        assertThat(found.conclusion()).isEqualTo(ModelComparison.Conclusion.IDENTICAL);
        assertThat(found.swapSets().orElseThrow().swappedIn().rows()).isZero();
        assertThat(found.swapSets().orElseThrow().approvedByBoth().share()).isCloseTo(0.33, within(1e-12));
    }

    @Test
    void wholeWeightsAreRepeatedRowsAndTheirScaleIsNothing() throws IOException {
        Function<Double, List<String>> weighted = unit -> Stream.concat(
                        lines(1, unit).stream(), lines(1, 3 * unit).stream().skip(40))
                .toList();
        List<String> repeated = new ArrayList<>(lines(1, 1));
        Collections.nCopies(3, lines(1, 1).subList(40, 100)).forEach(repeated::addAll);
        ModelComparison byWeight = compare(withOutcomes().weightColumn("w"), weighted.apply(1.0));
        ModelComparison scaled = compare(withOutcomes().weightColumn("w"), weighted.apply(0.013));
        assertThat(byWeight.weightColumn()).contains("w");
        assertThat(figures(byWeight, Estimate::value))
                .containsExactly(figures(compare(withOutcomes(), repeated), Estimate::value), within(1e-9));
        assertThat(figures(byWeight, Estimate::lower)).containsExactly(figures(scaled, Estimate::lower), within(1e-9));
    }

    private static double[] figures(ModelComparison found, ToDoubleFunction<Estimate> part) {
        ModelComparison.SwapSets swap = found.swapSets().orElseThrow();
        return new double[] {
            part.applyAsDouble(found.gini().orElseThrow().difference()),
            part.applyAsDouble(swap.swappedIn().badRate().orElseThrow()),
            part.applyAsDouble(found.championCalibration().orElseThrow().observed()),
            swap.swappedOut().share(),
            swap.drivers().get(0).inChallenger(),
            swap.drivers().get(1).inChallenger(),
            found.bandMigration().get(1).population().share()
        };
    }

    @Test
    void aColumnIsReadTheWayThatTheOutcomesMakePlain() throws IOException {
        List<String> lines = lines(10, 1);
        lines.addAll(List.of("0,1,1,1,,north", "0,0,1,1,9999,north"));
        ModelComparison found = compare(
                Comparer.againstColumn("bureau")
                        .outcomeColumn("y")
                        .championMissing(9999)
                        .cutoff(700),
                lines);
        assertThat(found.championHigher()).contains(ScoreDirection.SAFER);
        assertThat(found.gini().orElseThrow().champion().value()).isCloseTo(15 / 30.0 - 15 / 70.0, within(1e-12));
        assertThat(found.swapSets().orElseThrow().swappedIn().rows()).isEqualTo(150);
        assertThat(found.swapSets().orElseThrow().drivers().get(0).inChallenger())
                .isCloseTo(200 / 3.0 - 200, within(1e-9));
        assertThat(found.withoutChampionScore().orElseThrow().rows()).isEqualTo(2);
        assertThat(found.championCalibration()).isEmpty();
        assertThat(found.problems()).extracting(Problem::code).containsExactly("CHAMPION_GAPS");
        assertThat(found.toText()).contains("read as safer. That was inferred");
    }

    @Test
    void aDirectionThatIsNotPlainMustBeStated() throws IOException {
        assertThatThrownBy(() -> compare(Comparer.againstColumn("bureau").outcomeColumn("y"), lines(1, 1)))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("championHigher");
        ModelComparison backwards = compare(
                Comparer.againstColumn("bureau").outcomeColumn("y").championHigher(ScoreDirection.RISKIER),
                lines(10, 1));
        assertThat(backwards.gini().orElseThrow().champion().value()).isNegative();
        assertThat(backwards.problems()).extracting(Problem::code).containsExactly("CHAMPION_DIRECTION_DOUBTFUL");
    }

    @Test
    void aRowThatOnlyTheChampionRefusesIsABadRow() {
        List<String> lines = lines(1, 1);
        lines.add("oops,0,0,1,700,north");
        assertThatThrownBy(() -> compare(withOutcomes(), lines))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("oops");
        assertThatThrownBy(() -> compare(Comparer.against(stump("gone")), lines))
                .hasMessageContaining("for the champion, no column");
    }

    /** So many different scores are merged for the drivers' sums, which must still match those over the rows themselves. */
    @Test
    void driversHoldForAColumnOfManyScores() throws IOException {
        Random random = new Random(5);
        List<String> lines = Stream.generate(() -> random.nextInt(2))
                .limit(100_000)
                .map(fresh -> "0," + fresh + ",0,1," + (0.5 * random.nextDouble() + 0.1 * fresh) + ",north")
                .toList();
        ModelComparison found = compare(
                Comparer.againstColumn("bureau")
                        .championHigher(ScoreDirection.RISKIER)
                        .approvalRate(0.6),
                lines);
        ModelComparison.SwapSets swap = found.swapSets().orElseThrow();
        double gap = 1000
                * (swap.swappedIn().challengerPd().orElseThrow()
                        - swap.swappedOut().challengerPd().orElseThrow());
        assertThat(swap.drivers().get(0).inChallenger())
                .isCloseTo(gap, within(0.1))
                .isLessThan(-50);
        assertThat(swap.swappedIn().championPd()).isPresent();
        assertThat(found.conclusion()).isEqualTo(ModelComparison.Conclusion.NOT_RANKED);
    }
}
