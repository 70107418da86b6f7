package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.RecourseAnswer.Change;
import dev.compileml4j.governance.RecourseAnswer.Status;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.RandomPolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * A model to work out by hand. The score is 400, plus 100 for an income up to 30,000.5, plus 100 for a ratio above 0.3,
 * plus 50 for renting. The spreads are 10,000 and 0.1.
 */
class RecourseTest {
    private static final Json.Obj SPREADS = Json.object()
            .with(
                    "number_spreads",
                    Json.object()
                            .with(
                                    "income",
                                    Json.object().with("spread", 10_000.0).with("step", 1.0))
                            .with("ratio", Json.object().with("spread", 0.1).with("step", 0.01)));

    private final Artifact artifact = artifact(InputPrecision.FLOAT64, SPREADS, Optional.empty());
    private final Row declined = Row.fromJson("{\"income\": 25000, \"ratio\": 0.4, \"home\": \"RENT\"}");

    private static Artifact artifact(InputPrecision precision, Json.Obj metadata, Optional<Points> points) {
        List<Input> inputs = List.of(
                new Input.Numeric(
                        "income", 0, OptionalInt.empty(), List.of(new Input.SpecialValue(-9, OptionalInt.empty()))),
                Input.plain("ratio", 1),
                new Input.TextCategory("home", 2, OptionalInt.empty(), List.of("own", "rent")));
        List<Tree> trees = List.of(stump(0, 30_000.5, 100_000, 0), stump(1, 0.3, 0, 100_000), stump(2, 0.5, 0, 50_000));
        return Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, 400_000, precision, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 450L, 600L, 1000L), List.of("A", "B", "C")),
                new Features(
                        List.of("income", "ratio", "home"),
                        List.of(20_000.0, 0.2, 0.0),
                        MissingPolicy.BASELINE,
                        Map.of(),
                        inputs),
                Map.of(),
                5,
                metadata,
                points,
                Optional.empty()));
    }

    private static Tree stump(int feature, double threshold, long atMost, long above) {
        return new Tree(
                new int[] {feature, Tree.LEAF, Tree.LEAF},
                new double[] {threshold, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, atMost, above});
    }

    private Recourse.Builder all() {
        return Recourse.builder(artifact).change(" INCOME").change("ratio").change("home");
    }

    @Test
    void takesTheNearerOfTwoColumnsAndSaysItInWords() {
        RecourseAnswer answer = all().band("b").build().find(declined);

        assertThat(answer.changes())
                .containsExactly(
                        new Change("income", Optional.of("25000"), "30001", OptionalDouble.of(30_001), 0.5001));
        assertThat(answer.toText()).isEqualTo("""
                Now: score 650, band C. The smallest change that reaches band B or safer (a score under 600):
                  Raise income from 25000 to 30001
                Then: score 550, band B.
                """);
    }

    @Test
    void writesEachValueAsARecordWouldHoldIt() {
        assertThat(all().band("A").build().find(declined).toJson())
                .startsWith("{\"reachable\":true,\"status\":\"found\","
                        + "\"changes\":{\"income\":30001,\"ratio\":0.3,\"home\":\"own\"},"
                        + "\"from\":{\"income\":25000,\"ratio\":0.4,\"home\":\"rent\"},\"distance\":2.5001,"
                        + "\"before\":{\"latent_int\":650,\"band\":\"C\",\"pd_ppm\":650000},"
                        + "\"after\":{\"latent_int\":400,\"band\":\"A\",\"pd_ppm\":400000},\"cutoff\":450,");
    }

    @Test
    void goesOneStepFurtherWhereFloat32RoundsAValueBackAcross() {
        // As a float, 0.3 is 0.30000001, which is above the threshold.
        Recourse recourse = Recourse.builder(artifact(InputPrecision.FLOAT32, SPREADS, Optional.empty()))
                .lower("ratio")
                .cutoff(600)
                .build();

        assertThat(recourse.find(declined).changes()).extracting(Change::to).containsExactly("0.29");
    }

    @Test
    void aStepOrALimitCanMakeAnotherColumnTheBetterOne() {
        assertThat(all().band("B").step("income", 4000).build().find(declined).changes())
                .extracting(Change::to)
                .containsExactly("32000");
        assertThat(all().band("B").step("income", 20_000).build().find(declined).changes())
                .extracting(Change::to)
                .containsExactly("0.3");
        assertThat(all().band("A")
                        .maxChange("income", 5000)
                        .build()
                        .find(declined)
                        .status())
                .isEqualTo(Status.NONE);
    }

    @Test
    void aGapOrACodeChangesOnlyWhereThereIsNoDirection() {
        Recourse free = Recourse.builder(artifact).change("income").band("B").build();
        Recourse upwards = Recourse.builder(artifact).raise("income").band("B").build();
        Row gap = declined.toBuilder().missing("income").build();
        Row code = declined.toBuilder().number("income", -9).build();

        assertThat(free.find(gap).toText()).contains("Change income from missing to 30001");
        assertThat(free.find(code).toText()).contains("Change income from the special code -9 to 30001");
        assertThat(free.find(code).distance()).isEqualTo(2.0001);
        assertThat(upwards.find(gap).reachable()).contains(false);
        assertThat(upwards.find(code).toText()).contains("No allowed change reaches band B");
    }

    @Test
    void wordsDoNotRepeatALabelThatTheArtifactLacks() {
        // An unseen label scores as the baseline, which here is renting.
        Json.Obj document = Artifacts.internals(artifact).document();
        Json.Obj features = JsonField.root(document).get("features").object();
        Artifact renters = Artifacts.seal(document.with(
                "features", features.with("baseline", Json.of(new double[] {20_000, 0.2, 1}))));

        RecourseAnswer answer = Recourse.builder(renters)
                .change("home")
                .cutoff(601)
                .build()
                .find(declined.toBuilder().category("home", "boat").build());

        assertThat(answer.toText()).contains("Change home from other (rare or unseen) to \"own\"");
        assertThat(answer.changes().get(0).from()).contains("boat");
    }

    @Test
    void anInfinityMayMoveInItsOneDirection() {
        Row row = declined.toBuilder().number("ratio", Double.POSITIVE_INFINITY).build();

        assertThat(Recourse.builder(artifact)
                        .lower("ratio")
                        .band("B")
                        .build()
                        .find(row)
                        .toJson())
                .contains("\"changes\":{\"ratio\":0.2},\"from\":{\"ratio\":\"Infinity\"}");
        assertThat(Recourse.builder(artifact)
                        .raise("ratio")
                        .band("B")
                        .build()
                        .find(row)
                        .status())
                .isEqualTo(Status.NONE);
    }

    @Test
    void pointsAreReachedAtTheNumberGiven() {
        Artifact withPoints =
                artifact(InputPrecision.FLOAT64, SPREADS, Optional.of(new Points(1100, 600, 50, 20, false)));
        Recourse.Builder income = Recourse.builder(withPoints).raise("income");

        assertThat(income.cutoffPoints(550).build().find(declined).toText())
                .contains("Now: 450 points", "reaches 550 points or more", "Then: 550 points");
        assertThat(income.cutoffPoints(551).build().find(declined).status()).isEqualTo(Status.NONE);
    }

    @Test
    void aTableGivesTheAnswersOfItsRecordsInOrder() {
        Recourse recourse = all().band("B").threads(2).build();
        Table table = Table.builder()
                .text("home", "own", "rent", "boat")
                .numbers("ratio", 0.1, 0.4, 0.4)
                .numbers("income", 50_000, 25_000, -9)
                .build();
        Map<Long, String> answers = new LinkedHashMap<>();

        recourse.forEach(TableSource.of(table), (answer, row) -> answers.put(row, answer.toJson()));

        assertThat(answers.keySet()).containsExactly(0L, 1L, 2L);
        assertThat(answers.get(0L)).contains("already_there");
        assertThat(answers.get(1L)).isEqualTo(recourse.find(declined).toJson());
        assertThat(answers.get(2L)).contains("\"changes\":{\"ratio\":0.3}");
    }

    @Test
    void anArtifactWithoutSpreadsNeedsATableAndSaysThatItUsedOne() {
        Recourse.Builder builder = Recourse.builder(artifact(InputPrecision.FLOAT64, Json.object(), Optional.empty()))
                .raise("income")
                .band("B");
        assertThatThrownBy(builder::build)
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("\"income\"", "referenceTable");
        assertThatThrownBy(builder.referenceTable(incomes(7, 7, -9))::build)
                .hasMessageContaining("fewer than two different values");

        Recourse recourse =
                builder.referenceTable(incomes(1000.1, 1500.1, 4000)).build();

        assertThat(recourse.warnings()).extracting(Problem::code).containsExactly("SPREADS_FROM_TABLE");
        assertThat(recourse.find(declined).changes())
                .containsExactly(
                        new Change("income", Optional.of("25000"), "30000.6", OptionalDouble.of(30_000.6), 10.0012));
    }

    private static TableSource incomes(double... three) {
        return TableSource.of(Table.builder()
                .numbers("income", three)
                .numbers("ratio", 0, 0, 0)
                .text("home", "own", "own", "own")
                .build());
    }

    @Test
    void refusesWhatItCannotHonour() {
        assertThatThrownBy(all()::build).hasMessageContaining("has no policy");
        assertThatThrownBy(all().band("A").cutoff(5)::build).hasMessageContaining("give either");
        assertThatThrownBy(all().band("Z")::build).hasMessageContaining("\"A\", \"B\", \"C\"");
        assertThatThrownBy(all().cutoff(1001)::build).hasMessageContaining("from 1 to 1000");
        assertThatThrownBy(all().cutoffPoints(600)::build).hasMessageContaining("has no points");
        assertThatThrownBy(Recourse.builder(artifact).band("A")::build).hasMessageContaining("name the columns");
        assertThatThrownBy(all().band("A").change("incme")::build).hasMessageContaining("Did you mean \"income\"?");
        assertThatThrownBy(all().band("A").raise("income")::build).hasMessageContaining("in two ways");
        assertThatThrownBy(all().band("A").atMost("home", 1)::build).hasMessageContaining("is a category");
        assertThatThrownBy(all().band("A").allow("home", List.of("owm"))::build)
                .hasMessageContaining("Did you mean \"own\"?");
        assertThatThrownBy(all().band("A").allow("ratio", List.of("1"))::build).hasMessageContaining("is a number");
        assertThatThrownBy(all().band("A").atLeast("income", 1.2).atMost("income", 1.8)::build)
                .hasMessageContaining("no value to take");
        assertThatThrownBy(Recourse.builder(artifact).band("A").change("home").step("ratio", 1)::build)
                .hasMessageContaining("has no effect");
    }

    @Test
    void refusesTreesDeeperThanTwo() {
        Artifact deep = Artifacts.seal(JsonReader.read(new RandomArtifact(4, 3, 3, 1000, false, 1).json()));

        assertThatThrownBy(Recourse.builder(deep).change("x0").cutoff(500)::build)
                .isInstanceOf(ArtifactException.class)
                .hasMessageContainingAll("depth 2 or less", "depth 3");
    }

    @Test
    void aPolicysTargetIsApprovalAndNotReferral() {
        RecourseAnswer answer = Recourse.builder(withPolicy(520, 640))
                .change("income")
                .change("home")
                .build()
                .find(declined);

        assertThat(answer.changes()).extracting(Change::to).containsExactly("30001", "own");
        assertThat(answer.toText())
                .contains("band C, decline.", "reaches approval (a score under 520)", "band B, approve.");
        assertThat(Recourse.builder(withPolicy(0, 640))
                        .change("income")
                        .build()
                        .find(declined)
                        .status())
                .isEqualTo(Status.NONE);
    }

    private Artifact withPolicy(long referFrom, long cutoff) {
        Json.Obj document = (Json.Obj) JsonReader.read(RandomPolicy.addedTo(artifact.toJson(), 1));
        Json.Obj policy = JsonField.root(document).get("policy").object();
        return Artifacts.seal(
                document.with("policy", policy.with("refer_from", referFrom).with("cutoff", cutoff)));
    }

    @Test
    void theWaterfallOfAPolicyShowsTheActionAndBothCutoffs() {
        Artifact referring = withPolicy(520, 700);

        assertThat(Waterfall.of(referring, Decider.of(referring).decide(declined))
                        .toSvg())
                .contains(">Decision: refer<", ">approve under 520<", ">decline from 700<");
    }

    @Test
    void theWaterfallGoesOnFromTheScoreToTheOneThatIsReached() {
        String svg = Waterfall.withRecourse(all().band("A").build(), declined).toSvg();
        List<String> texts = Pattern.compile("<text[^>]*>([^<]*)")
                .matcher(svg)
                .results()
                .map(text -> text.group(1).replace("&quot;", "\""))
                .toList();

        assertThat(texts)
                .contains("target: under 450", "The smallest change that reaches band A (a score under 450):")
                .containsSubsequence("Score", "650", "Raise income from 25000 to 30001", "−100", "550")
                .containsSubsequence(
                        "Change home from \"rent\" to \"own\"", "−50", "400", "With the change: band A", "400");
    }
}
