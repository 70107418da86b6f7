package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.content;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.compiler.input.NoticeWording;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.FlagExtras;
import dev.compileml4j.model.design.LabelSentence;
import dev.compileml4j.model.notice.OwnWording;
import dev.compileml4j.model.notice.WordingGaps;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The words of a notice, from a dictionary or a recipe to the artifact, and back out as a recipe or a template. */
class NoticeWordingIT {
    /** The points are fixed, so no expectation depends on training. Only "b" is adverse on both sides. */
    private static final String SHAPES = """
            outcome: y
            depth: 1
            columns:
              a: {cuts: [0], points: [40, 0], missing: -20, special: {-9: {treatment: -30}, -7: {}}, baseline: -1, reason: %s}
              b: {cuts: [-1, 1], points: [0, 10, 0], reason: %s}
              kind: {groups: [[own], [rent], [other]], points: [20, 10, 0], reason: %s}
            """;

    private static final String OF_A = "{'code': 'A', 'high': 'High a.', 'positive': 'Good a.',"
            + " 'missing': {'code': 'GAP', 'message': 'No a.'}, 'special': {'-9': {'code': 'FILE', 'message': 'No file.'}, '-7': 'Frozen.'}}";
    private static final String OF_B = "{'code': 'B', 'low': 'Low b.', 'high': 'High b.'}";
    private static final String OF_KIND = "{'code': 'K', 'other': 'Odd kind.',"
            + " 'groups': [{'labels': [' RENT', 'Other', 'houseboat'], 'message': 'Not owned.'}]}";
    private static final String DICTIONARY = "{'a': %s, 'b': %s, 'kind': %s}".formatted(OF_A, OF_B, OF_KIND);

    private static final Map<String, ColumnWording> EXPECTED = Map.of(
            "a",
            new ColumnWording(
                    Optional.empty(),
                    Map.of(Part.CODE, "A", Part.HIGH, "High a.", Part.POSITIVE, "Good a.", Part.MISSING, "No a."),
                    Map.of(-9.0, "No file.", -7.0, "Frozen."),
                    List.of(),
                    Optional.of("GAP"),
                    Map.of(-9.0, "FILE"),
                    FlagExtras.NONE,
                    Map.of(),
                    false),
            "b",
            saying(Map.of(Part.CODE, "B", Part.LOW, "Low b.", Part.HIGH, "High b.")),
            "kind",
            saying(Map.of(Part.CODE, "K", Part.OTHER, "Odd kind."))
                    .withGroups(List.of(new LabelSentence(List.of("rent", "other"), "Not owned."))));

    @TempDir
    Path folder;

    private SampleTable table;

    @BeforeEach
    void aTableWithGapsCodesAndARareLabel() {
        table = new SampleTable(folder, 900, 1);
        table.set("a", row -> row % 20 == 0 ? "" : row % 20 == 1 ? -9 : table.a[row])
                .set("kind", 5, "houseboat");
    }

    private static ColumnWording saying(Map<Part, String> sentences) {
        return new ColumnWording(
                Optional.empty(),
                sentences,
                Map.of(),
                List.of(),
                Optional.empty(),
                Map.of(),
                FlagExtras.NONE,
                Map.of(),
                false);
    }

    private Path dictionary(String json) {
        return table.write("reasons.json", json.replace('\'', '"'));
    }

    private static CompileOptions.Builder recipe(String yaml) {
        return CompileOptions.builder(Recipe.parse(yaml)).threads(1);
    }

    private Compilation withDictionary(String json) {
        return table.compile(recipe(SHAPES.formatted("{}", "{}", "{}")).reasons(dictionary(json)));
    }

    private TableSource source() {
        return table.saved(UnaryOperator.identity());
    }

    private static Map<String, ColumnWording> own(Artifact artifact) {
        return OwnWording.of(Artifacts.content(artifact));
    }

    private static String compact(String json) {
        return JsonWriter.compact(JsonReader.read(json)).replace('"', '\'');
    }

    @Test
    void aDictionaryAndARecipeSayTheSameAndKeepARareLabelOut() {
        for (Compilation compiled :
                List.of(withDictionary(DICTIONARY), table.compile(recipe(SHAPES.formatted(OF_A, OF_B, OF_KIND))))) {
            assertThat(own(compiled.artifact())).isEqualTo(EXPECTED);
            assertThat(compiled.artifact().toJson()).doesNotContain("houseboat");
            assertThat(compiled.warnings())
                    .anyMatch(warning -> warning.contains("does not store, which are left out: \"houseboat\""));
            assertThat(own(table.compile(recipe(Recipe.print(compiled.artifact())))
                            .artifact()))
                    .isEqualTo(EXPECTED);
        }
    }

    @Test
    void recalibrationAndAPolicyKeepTheWording() {
        Artifact recalibrated = Recalibrator.builder("y")
                .build()
                .recalibrate(withDictionary(DICTIONARY).artifact(), source())
                .artifact();
        assertThat(own(PolicyMaker.builder()
                        .approvalRate(0.6)
                        .build()
                        .addTo(recalibrated, source())
                        .artifact()))
                .isEqualTo(EXPECTED);
    }

    @Test
    void aFeatureNeverTakesTheSentenceOfOneSideForBoth() {
        Map<String, ReasonEntry> reasons = content(withDictionary(DICTIONARY)).reasons();
        assertThat(reasons.get("a_value")).isEqualTo(new ReasonEntry("A", "High a.", "Good a.", false));
        assertThat(reasons.get("b")).isEqualTo(new ReasonEntry("B", null, null, false));
        assertThat(reasons.get("a_is_minus_9").code()).isEqualTo("FILE");
        assertThat(reasons.get("a_is_minus_7").code()).isEqualTo("A_SPECIAL_MINUS_7");

        reasons = content(withDictionary("{'a': {'low': 'Low a.'}, 'b': {'low': 'Low b.', 'both': 'Unusual b.'}}"))
                .reasons();
        assertThat(reasons.get("a_value").negative()).isNull();
        assertThat(reasons.get("b").negative()).isEqualTo("Unusual b.");
    }

    @Test
    void anEntryTakesThePlaceOfTheRecipesOrdinarySentencesOnly() {
        Compilation compiled = table.compile(recipe(SHAPES.formatted(OF_A, "{suppress: true}", "{}"))
                .reasons(dictionary("{'a': {'both': 'Odd a.', 'special': {'-7': 'Locked.'}}, 'b': {'code': 'B'}}")));
        ColumnWording a = own(compiled.artifact()).get("a");
        assertThat(a.sentences()).isEqualTo(Map.of(Part.BOTH, "Odd a.", Part.MISSING, "No a."));
        assertThat(a.special()).isEqualTo(Map.of(-9.0, "No file.", -7.0, "Locked."));
        assertThat(own(compiled.artifact()).get("b").suppress()).isTrue();
    }

    @Test
    void theSpecificationsKeysAloneNeedNoRecord() {
        Compilation compiled =
                withDictionary("{'a': {'code': 'A', 'negative': 'A high a increased the estimated risk.'},"
                        + " 'a_missing': {'code': 'A_MISSING', 'negative': 'No a.'}}");
        ColumnWording a = own(compiled.artifact()).get("a");
        assertThat(a.sentences())
                .isEqualTo(Map.of(
                        Part.CODE,
                        "A",
                        Part.NEGATIVE,
                        "A high a increased the estimated risk.",
                        Part.MISSING,
                        "No a."));
        assertThat(a.missingCode()).contains("A_MISSING");
        assertThat(a.specialCodes()).isEmpty();
        assertThat(a.special()).isEmpty();
        assertThat(SampleTable.metadata(compiled).has("wording")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true"})
    void aFlagsFavourableSentenceAndMaskOutlastPrinting(boolean gapMasked, boolean codeMasked) {
        Compilation first = withDictionary("""
                {'a': {'code': 'A', 'high': 'High a.', 'positive': 'Good a.',
                       'special': {'-9': {'message': 'No file.', 'positive': 'No file, no harm.', 'suppress': %s}}},
                 'a_missing': {'code': 'GAP', 'negative': 'No a.', 'positive': 'No a, no harm.', 'suppress': %s}}
                """.formatted(codeMasked, gapMasked));
        Map<String, ReasonEntry> reasons = content(first).reasons();
        assertThat(reasons.values())
                .contains(
                        new ReasonEntry("A", "High a.", "Good a.", false),
                        new ReasonEntry("GAP", "No a.", "No a, no harm.", gapMasked),
                        new ReasonEntry("A_SPECIAL_MINUS_9", "No file.", "No file, no harm.", codeMasked));

        String printed = Recipe.print(first.artifact());
        Compilation again = table.compile(recipe(printed));
        assertThat(content(again).reasons()).isEqualTo(reasons);
        assertThat(own(again.artifact())).isEqualTo(own(first.artifact()));
        assertThat(content(withDictionary(ReasonsTemplate.print(again.artifact())))
                        .reasons())
                .isEqualTo(reasons);

        Compilation reworded = table.compile(
                recipe(printed).reasons(dictionary("{'a_missing': {'code': 'NEW', 'negative': 'New.'}}")));
        assertThat(content(reworded).reasons().get("a_missing"))
                .isEqualTo(new ReasonEntry("NEW", "New.", "No a, no harm.", gapMasked));
    }

    @Test
    void aRecipesSideIsNoNegativeThoughTheFeatureHasACopy() {
        Compilation compiled = table.compile(recipe(SHAPES.formatted("{high: High a.}", "{low: Low b.}", "{}")));
        assertThat(content(compiled).reasons().get("a_value").negative()).isEqualTo("High a.");
        assertThat(SampleTable.metadata(compiled).has("wording")).isFalse();
        assertThat(own(compiled.artifact()))
                .isEqualTo(Map.of(
                        "a",
                        saying(Map.of(Part.HIGH, "High a.")),
                        "b",
                        saying(Map.of(Part.LOW, "Low b.")),
                        "kind",
                        ColumnWording.NONE));
    }

    @Test
    void labelsMatchByTheColumnsOwnRule() {
        table.set("kind", row -> row % 3).set("b", row -> table.b[row] > 0 ? "Y" : "N");
        Compilation compiled = table.compile(SampleTable.options()
                .categorical(List.of("kind"))
                .reasons(dictionary("{'kind': {'groups': [{'labels': [2, '01.0'], 'message': 'K.'}]},"
                        + " 'b': {'groups': [{'labels': [false, 'NO'], 'message': 'B.'}]}}")));
        assertThat(own(compiled.artifact()).get("kind").groups())
                .containsExactly(new LabelSentence(List.of("2", "1"), "K."));
        assertThat(own(compiled.artifact()).get("b").groups())
                .containsExactly(new LabelSentence(List.of("false"), "B."));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'kind': {'low': 'x', 'both': 'y'}}                            | it is a category, which has no low or high values
            {'b': {'groups': [{'labels': ['x'], 'message': 'y'}]}}         | it holds numbers and not labels
            {'b': {'other': 'y'}}                                          | it holds numbers and not labels
            {'a': {'special': {'-8': 'x'}}}                                | no special code -8
            {'kind': {'groups': [{'labels': ['rents'], 'message': 'y'}]}}  | "rents" (did you mean "rent"?)
            """)
    void whatDoesNotApplyIsLeftOutWithAWarning(String json, String message) {
        List<Problem> warnings = new ArrayList<>();
        assertThat(NoticeWording.of(content(withDictionary("{}")), Optional.of(dictionary(json)), warnings::add)
                        .values())
                .containsOnly(ColumnWording.NONE);
        assertThat(warnings)
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("reasons.json", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'kind': {'groups': [{'labels': ['own'], 'message': 'x'}, {'labels': ['OWN'], 'message': 'y'}]}} | "own" is in two groups
            {'kind': {'groups': [{'labels': [], 'message': 'x'}]}}      | kind.groups[0].labels: needs at least one label
            {'kind': {'groups': [{'labels': ['own'], 'text': 'x'}]}}    | kind.groups[0].text: is not one of labels, message
            {'kind': {'groups': [{'label': 'own'}]}}                    | kind.groups[0].labels: is missing
            {'a': {'special': {'none': 'x'}}}                           | a.special.none: is no number
            {'a': {'special': {'-9': 'x', '-9.0': 'y'}}}                | is the same code as another key
            {'a': {'missing': {'mesage': 'x'}}}                         | did you mean "message"
            {'a': {'low': {'message': 'x'}}}                            | a.low: expected a string
            {'a_missing': {'low': 'x'}}                                 | "a_missing" is a flag
            {'a': {'missing': 'x'}, 'a_missing': {'negative': 'y'}}     | Keep one of them
            {'a': {'missing': {'positive': 'x'}}, 'a_missing': {}}      | Keep one of them
            {'a': {'special': {'-9': {'suppress': true}}}}              | only when the model is compiled
            {'a_missing': {'suppress': true}}                           | only when the model is compiled
            """)
    void whatIsAmbiguousIsRefused(String json, String message) {
        ArtifactContent content = content(withDictionary("{}"));
        assertThatThrownBy(() -> NoticeWording.of(content, Optional.of(dictionary(json)), warning -> {}))
                .hasMessageContainingAll("reasons.json", message);
    }

    @Test
    void aRecipesMistakeHasItsLine() {
        assertThatThrownBy(() -> Recipe.parse(SHAPES.formatted("{}", "{}", "{groups: [[own]]}")))
                .hasMessageContainingAll("line 6", "needs labels and a message");
        assertThatThrownBy(() -> table.compile(recipe(SHAPES.formatted(
                        "{}", "{}", "{groups: [{labels: [own], message: x}, {labels: [Own], message: y}]}"))))
                .hasMessageContainingAll("line 6", "in two groups");
    }

    @Test
    void laterWordingReplacesWholeColumnsButNoMask() {
        ArtifactContent content = content(
                withDictionary("{'a': %s, 'b': {'low': 'x', 'suppress': true}, 'kind': %s}".formatted(OF_A, OF_KIND)));
        Map<String, ColumnWording> wording = NoticeWording.of(
                content, Optional.of(dictionary("{'A': {'both': 'New.'}, 'b': {'code': 'B'}}")), warning -> {});
        assertThat(wording.get("a")).isEqualTo(saying(Map.of(Part.BOTH, "New.")));
        assertThat(wording.get("b").sentences()).isEqualTo(Map.of(Part.CODE, "B"));
        assertThat(wording.get("b").suppress()).isTrue();
        assertThat(wording.get("kind")).isEqualTo(EXPECTED.get("kind"));
    }

    @Test
    void aTemplateAsksOnlyForWhatCanBeAdverse() {
        Compilation bare = withDictionary("{}");
        String template = ReasonsTemplate.print(bare.artifact());
        JsonField entries = JsonField.root(JsonReader.read(template));
        assertThat(entries.get("a").members()).containsOnlyKeys("code", "high", "missing", "special");
        assertThat(entries.get("a").get("special").members()).containsOnlyKeys("-9");
        assertThat(entries.get("b").members()).containsOnlyKeys("code", "low", "high");
        assertThat(entries.get("kind").members()).containsKeys("code", "negative", "groups");

        assertThat(withDictionary(template).artifact().hash())
                .isEqualTo(bare.artifact().hash());

        Compilation filled = withDictionary(template.replace("\"\"", "\"Words.\""));
        assertThat(filled.problems()).extracting(Problem::code).doesNotContain("REASONS_MISSING", "UNUSED_REASON");
        assertThat(WordingGaps.of(content(filled)).gaps()).isEmpty();
        for (NoticeReference reference : NoticeReference.values()) {
            Artifact sealed = PolicyMaker.builder()
                    .approvalRate(0.6)
                    .reference(reference)
                    .build()
                    .addTo(filled.artifact(), source())
                    .artifact();
            assertThat(WordingGaps.of(Artifacts.content(sealed)).gaps()).isEmpty();
            assertThat(ReasonsTemplate.print(sealed)).doesNotContain("\"\"");
        }
    }

    @Test
    void aTemplateKeepsWhatWasWritten() {
        Compilation compiled =
                withDictionary("{'a': {'negative': 'High a.'}, 'a_missing': {'code': 'GAP', 'positive': 'Fine.'},"
                        + " 'b': {'negative': 'Bad b.'}, 'kind': {'suppress': true}}");
        assertThat(compact(ReasonsTemplate.print(compiled.artifact())))
                .isEqualTo("{'a':{'code':'','negative':'High a.',"
                        + "'missing':{'code':'GAP','message':'','positive':'Fine.'},'special':{'-9':''}},"
                        + "'b':{'code':'','low':'','high':'','negative':'Bad b.'},'kind':{'suppress':true}}");
        assertThat(compiled.warnings())
                .anyMatch(warning -> warning.contains("lack sentences")
                        && warning.contains("\"b\" (low, high)")
                        && warning.contains("special -9"));
    }

    @Test
    void aSpecialCodeThatNoTreeUsesHasAFlagAndChangesNoScore() {
        Random random = new Random(2);
        table.set("a", row -> table.a[row]).set("teacher", row -> table.truth[row] * (0.9 + random.nextDouble() / 10));
        for (UnaryOperator<CompileOptions.Builder> route : List.<UnaryOperator<CompileOptions.Builder>>of(
                options -> options.ignore(List.of("teacher")),
                // A code takes one of a card's lines, so the cuts are given.
                options -> options.ignore(List.of("teacher"))
                        .style(ModelStyle.SCORECARD)
                        .column(
                                "a",
                                ColumnRecipe.builder().cuts(List.of(-0.5, 0.5)).build()),
                options -> options.teacherColumn("teacher"))) {
            Artifact without = table.compile(route.apply(SampleTable.options())).artifact();
            Artifact with = table.compile(route.apply(SampleTable.options()).specialValues("a", List.of(-99.0)))
                    .artifact();
            assertThat(with.featureNames()).startsWith("a_value", "a_is_minus_99", "b");
            for (int row = 0; row < 100; row++) {
                double[] plain = {table.a[row], table.b[row], row % 3};
                double[] flagged = {table.a[row], 0, table.b[row], row % 3};
                assertThat(Decider.of(with).score(flagged).rawMicro())
                        .isEqualTo(Decider.of(without).score(plain).rawMicro());
            }
        }
    }
}
