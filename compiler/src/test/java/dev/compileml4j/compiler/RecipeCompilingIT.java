package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.RefusedException;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.StatedRecipe;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonEntry;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.stats.sample.ColumnStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A recipe against a table: what is refused, what the artifact records and says, and the recipe that it prints. */
class RecipeCompilingIT {
    private static final int ROWS = 2400;
    private static final String ODD_COLUMN = "a: \"b\" #c, [\u00e9\\]";
    private static final List<String> ODD_LABELS =
            List.of("no", "01", "1.10", "~", "x\n# y: z", "- *a", "\u2028\uD83D\uDE00'");

    /** Risk falls with the score, is U-shaped in the term, and is high for the code -9 and for gaps. */
    private static final TableSource TABLE = table();

    private static TableSource table() {
        Random random = new Random(5);
        List<Map<String, Object>> records = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            int kind = random.nextInt(10);
            int score = 500 + random.nextInt(300);
            int term = random.nextInt(30);
            int odd = random.nextInt(ODD_LABELS.size());
            int branch = 1 + random.nextInt(3);
            boolean renting = random.nextBoolean();
            boolean phone = random.nextBoolean();
            int sex = random.nextInt(2);
            double logOdds = -4.2
                    + (kind < 2 ? 2.5 : (650 - score) / 80.0)
                    + Math.abs(term - 15) / 5.0
                    + odd % 3 * 0.7
                    + (renting ? 0.8 : 0)
                    + (phone ? 0 : 0.7)
                    + (branch - 2) * 0.6
                    + sex;
            Map<String, Object> record = new LinkedHashMap<>();
            record.put("y", random.nextDouble() < 1 / (1 + StrictMath.exp(-logOdds)) ? 1 : 0);
            record.put("score", kind == 0 ? null : Integer.valueOf(kind == 1 ? -9 : score));
            record.put("term", term);
            record.put("housing", row < 3 ? "boat" : renting ? "Rent" : "Own");
            record.put("phone", phone ? "yes" : "no");
            record.put("branch", branch);
            record.put("sex", sex);
            record.put(ODD_COLUMN, ODD_LABELS.get(odd));
            records.add(record);
        }
        return TableSource.of(Table.ofRecords(records));
    }

    private static CompileOptions options(String yaml) {
        return CompileOptions.builder(Recipe.parse(yaml)).outcomeColumn("y").build();
    }

    private static Compilation compile(String yaml) {
        return ArtifactCompiler.compile(TABLE, options(yaml));
    }

    private static ArtifactContent content(Compilation compiled) {
        return Artifacts.content(compiled.artifact());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            columns: {housing: {cuts: [1]}}                  | it is a category, so it takes groups
            columns: {housing: {groups: [[own], [rnet]]}}    | no label "rnet" in it. Did you mean "Rent"?
            columns: {housing: {groups: [[own], [OWN]]}}     | are one label
            columns: {housing: {groups: [[own, boat]]}}      | fewer than 10 rows
            columns: {housing: {direction: 1}}               | applies only to numeric columns
            columns: {term: {groups: [[short]]}}             | It holds numbers
            columns: {phone: {cuts: [0.5]}}                  | it holds true or false
            columns: {phone: {groups: [[yes]]}}              | must name each once
            columns: {scroe: {cuts: [1]}}                    | which the key "columns" needs. Did you mean "score"?
            prohibited: [sexx]                               | which the key "prohibited" needs. Did you mean "sex"?
            pairs: [[term, scroe]]                           | which the key "pairs" needs
            """)
    void aDesignThatDoesNotFitTheTableIsRefusedOnItsLine(String yaml, String cause) {
        RefusedException refusal = catchThrowableOfType(RefusedException.class, () -> compile("seed: 1\n" + yaml));
        assertThat(refusal.problems())
                .map(Problem::message)
                .singleElement()
                .asString()
                .startsWith("recipe, line 2: ")
                .contains(cause);
    }

    @Test
    void theLearnerGetsLabelsAsTheTableHasThem() {
        List<Problem> warnings = new ArrayList<>();
        ModelDesign design = ArtifactCompiler.read(TABLE, options("""
                columns:
                  HOUSING: {groups: [[own], [" RENT"]]}
                  branch: {groups: [[01, 2.0], [3]]}
                  phone: {groups: [[Y], [false]], points: [9, 2]}
                  term: {cuts: [10, 100]}
                """), ColumnStore.inHeap(), warnings::add)
                .design();
        assertThat(design.column("housing").groups()).containsExactly(List.of("Own"), List.of("Rent"));
        assertThat(design.column("branch").groups()).containsExactly(List.of("1", "2"), List.of("3"));
        assertThat(design.column("phone").cuts()).contains(List.of(0.5));
        assertThat(design.column("phone").points()).containsExactly(2, 9);
        assertThat(warnings).map(Problem::message).singleElement().asString().contains("line 5", "the bin above 100");
    }

    @Test
    void theArtifactRecordsWhatWasStated() {
        String yaml = """
                prohibited: [sex]
                metadata: {owner: Risk, version: 1.10}
                columns:
                  score: {cuts: [600, 700], special: {-9: {name: no file, treatment: worst}}, missing: neutral}
                """;
        ArtifactContent content = content(compile(yaml));
        RecordedProvenance recorded = new RecordedProvenance(content.metadata());
        assertThat(recorded.design()).isEqualTo(options(yaml).columns.design());
        assertThat(recorded.recipe().sha256()).contains(Recipe.parse(yaml).digest());
        assertThat(recorded.recipe().prohibited()).containsExactly("sex");
        assertThat(recorded.recipe().metadata())
                .isEqualTo(Json.object().with("owner", "Risk").with("version", "1.10"));
        assertThat(((Json.Text) recorded.at("compiler_version").orElseThrow()).value())
                .matches("\\d+\\.\\d+\\.\\d+.*");
        assertThat(content.features().inputs()).map(Input::column).doesNotContain("sex");
        assertThat(new RecordedProvenance(Json.object()).design()).isEqualTo(ModelDesign.AUTOMATIC);
    }

    @Test
    void aSentenceIsUsedOnlyForItsOwnSide() {
        Compilation compiled = compile("""
                pairs: []
                columns:
                  score:
                    display_name: Bureau score
                    special: {-9: no file}
                    reason: {code: R1, low: Too low, high: Too high, missing: Not given, special: {-9: No file}}
                    direction: -1
                  term: {direction: 0, reason: {code: R2, low: Too short, high: Too long}}
                  branch: {direction: 1, reason: {low: Low branch}}
                  housing: {reason: {code: R4, negative: Housing, suppress: true}}
                """);
        assertThat(content(compiled).reasonTexts())
                .contains(
                        new ReasonText(
                                "Bureau score",
                                "R1",
                                "Too low",
                                "R1",
                                "Bureau score reduced the estimated risk.",
                                false),
                        new ReasonText(
                                "Bureau score (missing)",
                                "R1_MISSING",
                                "Not given",
                                "R1_MISSING",
                                "No value was given for Bureau score, which reduced the estimated risk.",
                                false),
                        new ReasonText(
                                "Bureau score (no file)",
                                "R1_SPECIAL_MINUS_9",
                                "No file",
                                "R1_SPECIAL_MINUS_9",
                                "Bureau score has the special code -9, which reduced the estimated risk.",
                                false),
                        new ReasonText(
                                "term",
                                "R2",
                                "term increased the estimated risk.",
                                "R2",
                                "term reduced the estimated risk.",
                                false),
                        new ReasonText(
                                "branch",
                                "NEGATIVE_branch",
                                "branch increased the estimated risk.",
                                "POSITIVE_branch",
                                "branch reduced the estimated risk.",
                                false),
                        new ReasonText("housing", "R4", "Housing", "R4", "housing reduced the estimated risk.", true));
        assertThat(columnsWarnedOf(compiled, "REASON_SIDE_UNCLEAR")).containsExactlyInAnyOrder("term", "branch");
        assertThat(columnsWarnedOf(compiled, "PROTECTED_NAME")).containsExactly("sex");
        assertThat(compiled.summary()).contains("Bureau score");
    }

    private static List<String> columnsWarnedOf(Compilation compiled, String code) {
        return compiled.problems().stream()
                .filter(warning -> warning.code().equals(code))
                .map(warning -> warning.column().orElseThrow())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"style: accurate", "style: scorecard", "bands: {edges: [300, 500], labels: [no, '1', 'C: x']}"})
    void thePrintedRecipeCompilesAndKeepsTheBins(String choice) {
        Compilation first = compile(choice + """

                prohibited: [sex]
                categorical: [branch]
                metadata: {"a: b": ["null", {c: "#"}]}
                columns:
                  score: {special: {-9: "it's: gone"}, display_name: "Score #1", reason: {code: "01", low: "Low, \\"very\\""}}
                  phone: {groups: [[yes], [no]], points: [20, 0]}
                """);
        Compilation second = compile(Recipe.print(first.artifact()));
        assertThat(binsByColumn(second)).containsKey(ODD_COLUMN).isEqualTo(binsByColumn(first));
        assertThat(content(second).features().displayNames()).containsValue("Score #1");
        assertThat(content(second).reasons().get("score_value"))
                .isEqualTo(new ReasonEntry("01", "Low, \"very\"", "Score #1 reduced the estimated risk.", false));
        StatedRecipe before = new RecordedProvenance(content(first).metadata()).recipe();
        StatedRecipe after = new RecordedProvenance(content(second).metadata()).recipe();
        assertThat(after.metadata()).isEqualTo(before.metadata());
        assertThat(after.design().column("phone")).isEqualTo(before.design().column("phone"));
        // Once every choice is written out, printing and compiling again changes no tree.
        assertThat(JsonField.root(JsonReader.read(compile(Recipe.print(second.artifact()))
                                .artifact()
                                .toJson()))
                        .get("model")
                        .value())
                .isEqualTo(JsonField.root(JsonReader.read(second.artifact().toJson()))
                        .get("model")
                        .value());
    }

    private static Map<String, Set<Set<Object>>> binsByColumn(Compilation compiled) {
        return Card.of(content(compiled)).orElseThrow().tables().stream()
                .collect(Collectors.toMap(
                        Characteristic::column,
                        table -> table.lines().stream()
                                .map(CardLine::bin)
                                .map(bin -> Stream.of(
                                                bin.range().stream(), bin.labels().stream(), bin.numbers().stream())
                                        .<Object>flatMap(part -> part)
                                        .collect(Collectors.toSet()))
                                .collect(Collectors.toSet())));
    }

    @Test
    void aDeepModelPrintsWhatIsKnown() {
        String printed = Recipe.print(
                compile("depth: 4\ncolumns: {term: {direction: 0}}").artifact());
        assertThat(options(printed).trees.depth()).isEqualTo(4);
        assertThat(printed).contains("direction: 0  # set by hand");
    }
}
