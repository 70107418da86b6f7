package dev.compileml4j.export.scorecard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.export.ExportException;
import dev.compileml4j.export.ScorecardExport;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.runtime.Artifact;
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
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ScorecardTest {
    private static final List<String> HOMES = List.of("own", "=1+1", "a,\"b\"\n|c");

    @ParameterizedTest
    @MethodSource("dev.compileml4j.testkit.ConformanceCase#all")
    void theCsvAloneGivesTheConformanceScores(ConformanceCase conformance) throws IOException {
        Artifact artifact = Artifact.load(conformance.artifact());
        if (conformance.name().matches("depth-[36]-residual")) {
            assertThatThrownBy(() -> ScorecardExport.of(artifact))
                    .isInstanceOf(ExportException.class)
                    .hasMessageContainingAll("SCORECARD_NOT_EXACT", "depth(2)");
            return;
        }
        PrintedScorecard printed = new PrintedScorecard(Scorecard.of(artifact).toCsv());
        List<double[]> rows = conformance.rows();
        List<JsonNode> expected = conformance.expected();
        for (int row = 0; row < rows.size(); row++) {
            assertThat(printed.rawMicro(cells(artifact, rows.get(row))))
                    .hasValue(expected.get(row).get("raw_micro").asLong());
        }
    }

    @Test
    void boundsAreExactOnAndBesideEveryThreshold() {
        for (int seed = 0; seed < 30; seed++) {
            String json = RandomArtifact.irregular(2, seed).json();
            Artifact artifact = Artifacts.seal(JsonReader.read(json));
            PrintedScorecard printed =
                    new PrintedScorecard(Scorecard.of(artifact).toCsv());
            LiteralRuntime literal = new LiteralRuntime(json);
            for (double[] row : EdgeRows.of(json, 100, seed)) {
                assertThat(printed.rawMicro(cells(artifact, row))).hasValue(literal.rawMicro(row));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(MissingPolicy.class)
    void categoriesSpecialValuesAndFlagsAddUpFromTheRawRecord(MissingPolicy policy) {
        Artifact artifact = encoded(policy);
        PrintedScorecard printed = new PrintedScorecard(Scorecard.of(artifact).toCsv());
        LiteralRuntime literal = new LiteralRuntime(artifact.toJson());
        Map<String, double[]> ages = Map.of(
                "", new double[] {Double.NaN, 1, 0},
                "-9", new double[] {0.25, 0, 1},
                "-8", new double[] {0.25, 0, 0},
                "-8.5", new double[] {-8.5, 0, 0},
                "1.5", new double[] {1.5, 0, 0});
        Map<String, Double> homes =
                Map.of("", Double.NaN, "boat", Double.NaN, " OWN ", 0.0, HOMES.get(1), 1.0, HOMES.get(2), 2.0);
        Map<String, Double> terms = Map.of("", Double.NaN, "60", 0.0, "12.0", 1.0, "36", 2.0);
        ages.forEach((age, a) -> homes.forEach((home, h) -> terms.forEach((term, t) -> {
            Map<String, String> record = Map.of("age", age, "home", home, "term", term);
            if (policy == MissingPolicy.REJECT && Double.isNaN(a[0] + h + t)) {
                assertThat(printed.rawMicro(record)).isEmpty();
            } else {
                double[] features = {a[0], a[1], a[2], h, h.isNaN() ? 1 : 0, t};
                assertThat(printed.rawMicro(record)).as("%s", record).hasValue(literal.rawMicro(features));
            }
        })));
    }

    @Test
    void anEncodingThatScoresUnseenLabelsAsMissingSaysSo() {
        assertThat(Scorecard.of(encoded(MissingPolicy.BASELINE)).toMarkdown())
                .contains("missing, unseen (counts as missing) |")
                .doesNotContain("other (");
    }

    @Test
    void gapsAndSpecialCodesAreLinesOfTheirColumnsTable() {
        Card card = Scorecard.of(encoded(MissingPolicy.BASELINE)).card();

        assertThat(card.tables()).extracting(Characteristic::label).containsExactly("age", "home", "term");
        assertThat(card.tables().get(0).lines())
                .extracting(CardLine::describe)
                .endsWith("exactly -9", "exactly -8", "missing");
        assertThat(card.grids()).hasSize(3);
    }

    @Test
    void otherHasItsOwnLineEvenWithThePointsOfALabelOrAGap() {
        // "Other" has code 1, between the baseline and a label, and the tree does not part it from the baseline.
        Tree tree = new Tree(
                new int[] {0, -2, 1, -2, -2},
                new double[] {1.5, 0, 0.5, 0, 0},
                new int[] {1, -1, 3, -1, -1},
                new int[] {2, -1, 4, -1, -1},
                new long[] {0, 0, 0, 1000, 2500});
        assertThat(Scorecard.of(seal(List.of(tree), typed(MissingPolicy.BASELINE, "%")))
                        .toMarkdown())
                .contains("""
                        ### city

                        | city | raw_micro | Points |
                        |---|--:|--:|
                        | "Zürich" | 0 | 0.0 |
                        | "other" | 1000 | 1.0 |
                        | other (rare or unseen) | 0 | 0.0 |
                        """, """
                        ### city × owner (micro)

                        | city ↓ owner → | false, missing | true |
                        |---|--:|--:|
                        | "Zürich", missing | 0 | 0 |
                        | "other" | 0 | 1500 |
                        | other (rare or unseen) | 0 | 0 |
                        """)
                .doesNotContain("_code", "_value");
    }

    @ParameterizedTest
    @CsvSource({"%, ≤ -2.5%", "€, ≤ -€2.5", "EUR, ≤ -2.5 EUR"})
    void aNumberShowsItsUnit(String unit, String shown) {
        Tree stump = new Tree(
                new int[] {2, -2, -2},
                new double[] {-2.5, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 1000, 0});
        Scorecard card = Scorecard.of(seal(List.of(stump), typed(MissingPolicy.BASELINE, unit)));
        assertThat(card.toMarkdown()).contains("| " + shown + " | 1000 |");
        assertThat(card.toCsv()).contains(",rate,,-2.5,", ",number," + unit + ",");
    }

    @ParameterizedTest
    @EnumSource(MissingPolicy.class)
    void otherAndBooleansAddUpFromTheRawRecord(MissingPolicy policy) {
        Artifact random = Artifacts.seal(
                JsonReader.read(RandomArtifact.ordinary(4, 100, 2).json()));
        Artifact artifact = seal(Artifacts.content(random).model().trees(), typed(policy, "%"));
        PrintedScorecard printed = new PrintedScorecard(Scorecard.of(artifact).toCsv());
        LiteralRuntime literal = new LiteralRuntime(artifact.toJson());
        Map<String, Double> cities = Map.of("", Double.NaN, "ZU\u0308RICH", 0.0, "Bern", 1.0, "Other", 2.0);
        Map<String, Double> owners = Map.of("", Double.NaN, "f", 0.0, "1", 1.0, "Yes", 1.0);
        cities.forEach((city, c) -> owners.forEach((owner, o) -> {
            OptionalLong sum = printed.rawMicro(Map.of("city", city, "owner", owner, "rate", "0.3"));
            if (policy == MissingPolicy.REJECT && Double.isNaN(c + o)) {
                assertThat(sum).isEmpty();
            } else {
                assertThat(sum).hasValue(literal.rawMicro(new double[] {c, o, 0.3, c.isNaN() ? 1 : 0}));
            }
        }));
        assertThat(printed.rawMicro(Map.of("city", "Bern", "owner", "maybe", "rate", "0.3")))
                .isEmpty();
    }

    @Test
    void anArtifactWithNoFeaturesPrintsItsBase() {
        Features none = new Features(List.of(), List.of(), MissingPolicy.BASELINE, Map.of(), List.of());
        Scorecard card = Scorecard.of(seal(List.of(), none));
        assertThat(card.toMarkdown()).contains("base of 400000 micro (400.0 points)", "every record gets the base");
        assertThat(new PrintedScorecard(card.toCsv()).rawMicro(Map.of())).hasValue(400_000);
    }

    @Test
    void markdownShowsTablesAndGridsAndKeepsNamesAsText() {
        // 1000 when a is over 0.1, and 2500 in its place when b is also over 5.
        Tree tree = new Tree(
                new int[] {0, -2, 1, -2, -2},
                new double[] {0.1, 0, 5, 0, 0},
                new int[] {1, -1, 3, -1, -1},
                new int[] {2, -1, 4, -1, -1},
                new long[] {0, 0, 0, 1000, 2500});
        Scorecard card = Scorecard.of(twoFeatures(List.of(tree), "=PAY_0", "<script>|*\n"));
        assertThat(card.toMarkdown())
                .contains(
                        "base of 400000 micro (400.0 points)",
                        """
                | =PAY_0 | raw_micro | Points |
                |---|--:|--:|
                | ≤ 0.1 | 0 | 0.0 |
                | > 0.1 | 1000 | 1.0 |
                """,
                        """
                | =PAY_0 ↓ \\<script>\\|\\*&#10; → | ≤ 5, missing | > 5 |
                |---|--:|--:|
                | ≤ 0.1, missing | 0 | 0 |
                | > 0.1 | 0 | 1500 |
                """,
                        "| ≤ 5 | 0 | 0.0 |\n| > 5 | 0 | 0.0 |\n| missing | 0 | 0.0 |");
        assertThat(card.toCsv()).contains(",'=PAY_0,").doesNotContain(",=");
    }

    @Test
    void refusesAGridTooLargeToPrint() {
        List<Tree> trees = IntStream.range(0, 1000)
                .mapToObj(cut -> new Tree(
                        new int[] {0, -2, 1, -2, -2},
                        new double[] {cut, 0, cut, 0, 0},
                        new int[] {1, -1, 3, -1, -1},
                        new int[] {2, -1, 4, -1, -1},
                        new long[] {0, 0, 0, 0, 1}))
                .toList();
        assertThatThrownBy(() -> Scorecard.of(twoFeatures(trees, "a", "b")))
                .hasMessageContainingAll("SCORECARD_TOO_LARGE", "1002001 cells");
    }

    private static Map<String, String> cells(Artifact artifact, double[] row) {
        Map<String, String> cells = new HashMap<>();
        for (int feature = 0; feature < row.length; feature++) {
            cells.put(artifact.featureNames().get(feature), Double.isNaN(row[feature]) ? "" : "" + row[feature]);
        }
        return cells;
    }

    private static Artifact encoded(MissingPolicy policy) {
        List<Input.SpecialValue> specials =
                List.of(new Input.SpecialValue(-9, OptionalInt.of(2)), new Input.SpecialValue(-8, OptionalInt.empty()));
        Features features = new Features(
                List.of("age", "age_missing", "age_special", "home", "home_missing", "term"),
                List.of(0.25, 0.0, 0.0, 1.0, 0.0, 2.0),
                policy,
                Map.of(),
                List.of(
                        new Input.Numeric("age", 0, OptionalInt.of(1), specials),
                        new Input.TextCategory("home", 3, OptionalInt.of(4), HOMES),
                        new Input.NumericCategory("term", 5, OptionalInt.empty(), List.of(60.0, 12.0, 36.0))));
        Artifact random = Artifacts.seal(
                JsonReader.read(RandomArtifact.ordinary(6, 200, 1).json()));
        return seal(Artifacts.content(random).model().trees(), features);
    }

    private static Features typed(MissingPolicy policy, String unit) {
        OptionalInt noFlag = OptionalInt.empty();
        Optional<Input.TrainingShares> training = Optional.of(new Input.TrainingShares(0.1, 0));
        List<Input> inputs = List.of(
                new Input.TextCategory(
                        "city",
                        0,
                        OptionalInt.of(3),
                        List.of("Zürich", "other"),
                        LabelRule.STANDARD,
                        new Unmatched.Other(1),
                        training),
                new Input.TextCategory(
                        "owner", 1, noFlag, List.of("N", "Y"), LabelRule.BOOLEAN, Unmatched.REFUSED, training),
                new Input.Numeric(
                        "rate",
                        2,
                        noFlag,
                        List.of(),
                        new NumberForm(unit, NumberForm.Dash.UNKNOWN, false),
                        Optional.empty(),
                        training));
        List<String> names = List.of("city_code", "owner_code", "rate_value", "city_missing");
        return new Features(names, List.of(0.0, 0.0, 0.0, 0.0), policy, Map.of(), inputs);
    }

    private static Artifact twoFeatures(List<Tree> trees, String first, String second) {
        List<Input> inputs = List.of(Input.plain(first, 0), Input.plain(second, 1));
        return seal(
                trees,
                new Features(List.of(first, second), List.of(0.0, 0.0), MissingPolicy.BASELINE, Map.of(), inputs));
    }

    private static Artifact seal(List<Tree> trees, Features features) {
        Model model = new Model(1_000_000, 400_000, InputPrecision.FLOAT64, trees, List.of());
        Bands bands = new Bands(List.of(0L, 1000L), List.of("A"));
        return Artifacts.seal(
                new ArtifactContent(1000, model, Optional.empty(), bands, features, Map.of(), 5, Json.object()));
    }
}
