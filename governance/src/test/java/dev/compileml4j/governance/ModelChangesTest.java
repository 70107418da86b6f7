package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.TestJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ModelChangesTest {
    private static final double[] CUTS = {-1, 0.1, 2};

    /** Those next to a cut lie between it and where float32 puts it. */
    private static final List<String> NUMBERS =
            List.of("-9", "-3", "-0.9999999999999999", "-0.5", "0.1", "1", "2.0000000000000004", "3", "");

    private static final List<String> LABELS = List.of("a", "b", "c", "d", "never seen", "");
    private static final Map<String, List<String>> VALUES =
            Map.of("x", NUMBERS, "y", NUMBERS, "c1", LABELS, "c2", LABELS);

    @Test
    void theBoundsAreTheEndsOverAllRecords() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed * 7919L);
            DrawnModel was = DrawnModel.of(
                    random,
                    seed % 2 == 0 ? List.of("x", "c1", "y") : List.of("x", "c2", "c1"),
                    CUTS,
                    1 + seed % 9,
                    true);
            DrawnModel now = switch (seed % 5) {
                case 0 -> was.recalibrated(random);
                case 1 -> was.edited(0.1, 0, 30_000, -4_000);
                default -> DrawnModel.of(random, List.of("c1", "y", "x"), CUTS, 1 + seed % 7, true);
            };
            assertThat(DrawnModel.slackOfBounds(was, now, VALUES))
                    .as("seed " + seed)
                    .containsExactly(new double[3], within(1e-9));
        }
    }

    @Test
    void aConstantMovedBetweenTheBaseAndATableIsNoChange() {
        DrawnModel was = DrawnModel.of(new Random(1), List.of("x", "y"), CUTS, 8, false);
        ModelComparison found = Comparer.changes(was.artifact, was.edited(0.1, 7_000, 7_000, -7_000).artifact);
        assertThat(found.conclusion()).isEqualTo(ModelComparison.Conclusion.IDENTICAL);
        assertThat(found.toText()).startsWith("IDENTICAL MODELS");
        assertThat(Comparer.changes(was.artifact, was.artifact).toText()).startsWith("IDENTICAL: ");
    }

    @Test
    void anEditShowsInItsOwnBinAlone() {
        DrawnModel was = DrawnModel.of(new Random(2), List.of("x", "y"), CUTS, 30, false);
        ModelChanges changes = Comparer.changes(was.artifact, was.edited(50, 0, 12_000, 0).artifact)
                .changes()
                .orElseThrow();
        assertThat(changes.bins())
                .filteredOn(bin -> bin.move().orElseThrow() != 0)
                .singleElement()
                .satisfies(bin -> {
                    assertThat(bin.column() + " " + bin.bin()).isEqualTo("x > 50");
                    assertThat(bin.move().orElseThrow()).isCloseTo(12 * Math.log(2) / 20, within(1e-12));
                    assertThat(bin.movePoints().orElseThrow()).isCloseTo(-12, within(1e-9));
                });
        assertThat(changes.baseMove()).isZero();
        assertThat(changes.others()).containsExactly(new ModelChanges.OtherChange("cuts", "x", "none", "50"));
    }

    @Test
    void aRecalibrationAloneMovesThePdAndNothingElse() {
        Random random = new Random(3);
        DrawnModel was = DrawnModel.of(random, List.of("x", "y"), CUTS, 8, false);
        ModelChanges changes = Comparer.changes(was.artifact, was.recalibrated(random).artifact)
                .changes()
                .orElseThrow();
        assertThat(changes.bins()).isEmpty();
        assertThat(changes.others()).extracting(ModelChanges.OtherChange::topic).containsExactly("calibration");
        assertThat(width(changes.modelLogOdds())).isZero();
        assertThat(width(changes.calibratedLogOdds())).isPositive();
    }

    private static double width(Optional<ModelChanges.MoveBound> bound) {
        return bound.orElseThrow().highest().bound()
                - bound.orElseThrow().lowest().bound();
    }

    /** "1e0" is the number 1 to the old artifact, and an unseen label to the new. No example that is tried shows that. */
    @Test
    void aColumnThatIsReadByAnotherRuleIsStillBounded() {
        Artifact was = oneStump(
                new Input.NumericCategory(
                        "x", 0, OptionalInt.empty(), List.of(1.0, 2.0), new Unmatched.Other(2), Optional.empty()),
                100_000);
        Artifact now = oneStump(
                new Input.TextCategory(
                        "x",
                        0,
                        OptionalInt.empty(),
                        List.of("1", "2"),
                        LabelRule.STANDARD,
                        new Unmatched.Other(2),
                        Optional.empty()),
                100_000);
        Row record = Row.builder().category("x", "1e0").build();
        assertThat(Stream.of(was, now)
                        .map(artifact -> Decider.of(artifact).score(record).pdPpm()))
                .containsExactly(100_000, 200_000);
        ModelChanges changes = Comparer.changes(was, now).changes().orElseThrow();
        assertThat(changes.calibratedLogOdds().orElseThrow().highest().bound())
                .isCloseTo(Math.log(2.25), within(1e-12));
        assertThat(changes.modelLogOdds()).isEmpty();
    }

    @Test
    void aDashThatBecomesAGapIsBounded() {
        Function<NumberForm.Dash, Artifact> reading = dash -> oneStump(
                new Input.Numeric(
                        "x",
                        0,
                        OptionalInt.empty(),
                        List.of(),
                        new NumberForm("", dash, false),
                        Optional.empty(),
                        Optional.empty()),
                100_000);
        ModelChanges changes = Comparer.changes(
                        reading.apply(NumberForm.Dash.ZERO), reading.apply(NumberForm.Dash.MISSING))
                .changes()
                .orElseThrow();
        assertThat(changes.calibratedLogOdds().orElseThrow().highest().bound())
                .isCloseTo(Math.log(2.25), within(1e-12));
        assertThat(changes.calibratedLogOdds().orElseThrow().lowest().bound()).isZero();
    }

    @Test
    void aMoveFromAPdOfZeroHasNoFiniteBound() {
        ModelComparison found =
                Comparer.changes(oneStump(Input.plain("x", 0), 0), oneStump(Input.plain("x", 0), 1_000));
        assertThat(found.changes()
                        .orElseThrow()
                        .calibratedLogOdds()
                        .orElseThrow()
                        .highest()
                        .bound())
                .isInfinite();
        assertThat(TestJson.parse(found.toJson())
                        .at("/changes/bounds/calibrated_log_odds/highest/bound")
                        .isNull())
                .isTrue();
        assertThat(found.toText()).contains("+infinity");
    }

    /** The score is the PD: the base up to 0.5, and 10% more above it, where the baseline is. */
    private static Artifact oneStump(Input input, long baseMicro) {
        Tree stump = new Tree(
                new int[] {0, -2, -2},
                new double[] {0.5, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, 100_000});
        return Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, baseMicro, InputPrecision.FLOAT64, List.of(stump), List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 1000L), List.of("A")),
                new Features(List.of("f"), List.of(1.0), MissingPolicy.BASELINE, Map.of(), List.of(input)),
                Map.of(),
                5,
                Json.object()));
    }

    @Test
    void deepTreesGetNoBound() {
        LongFunction<Artifact> deep =
                seed -> Artifacts.seal(JsonReader.read(new RandomArtifact(3, 5, 3, 1000, false, seed).json()));
        ModelComparison found = Comparer.changes(deep.apply(1), deep.apply(2));
        assertThat(found.changes().orElseThrow().calibratedLogOdds()).isEmpty();
        assertThat(found.changes().orElseThrow().others())
                .extracting(ModelChanges.OtherChange::topic)
                .contains("trees");
        assertThat(found.toText()).contains("No bound is proved, since trees of depth 3");
    }
}
