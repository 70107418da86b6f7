package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.compileml4j.compiler.input.ColumnOptions;
import dev.compileml4j.data.Problem;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.design.PointsScale;
import dev.compileml4j.model.design.Treatment;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a recipe file means, and what it is told when it is wrong. Nothing here needs a table. */
class RecipeReadingTest {
    private static final String EXAMPLE = """
            outcome: {column: status, bad: default}
            style: scorecard
            points: {base: 660, odds: 15, pdo: 40}
            entity: customer_id
            date: applied_on
            ignore: [loan_id]
            prohibited: [sex, marital_status]
            pairs: [[income, term]]
            seed: 7
            bands: {pds: [0.01, 0.05]}
            columns:
              bureau_score:
                special: {-9: no bureau file, -8: {name: frozen, treatment: worst}}
                cuts: [580, 640, 700, 760]
                direction: -1
                missing: neutral
                reason: {code: R01, low: Low, high: High, missing: None, special: {-9: No file}}
              income: {direction: 1}
              term: {direction: auto}
              housing:
                groups: [[no, 01, 1.10], [rent]]
                points: [12, 0]
                missing: -5
            """;

    @TempDir
    Path folder;

    private static CompileOptions.Builder options(String yaml) {
        return CompileOptions.builder(Recipe.parse(yaml));
    }

    private static List<String> mistakes(String yaml) {
        return catchThrowableOfType(
                        CompileException.class,
                        () -> options(yaml).outcomeColumn("y").build())
                .problems()
                .stream()
                .map(Problem::message)
                .toList();
    }

    @Test
    void everyKeyReachesTheOptions() {
        ColumnOptions columns = options(EXAMPLE).build().columns;
        assertThat(List.of(columns.outcome(), columns.badValue(), columns.entity(), columns.date()))
                .map(Optional::orElseThrow)
                .containsExactly("status", "default", "customer_id", "applied_on");
        assertThat(columns.prohibited()).containsExactlyInAnyOrder("sex", "marital_status");
        assertThat(columns.monotone()).isEqualTo(Map.of("bureau_score", -1, "income", 1));
        assertThat(columns.specialValuesByColumn()).isEqualTo(Map.of("bureau_score", List.of(-9.0, -8.0)));
        ModelDesign design = columns.design();
        assertThat(design.scorecard()).isTrue();
        assertThat(design.points()).contains(new PointsScale(660, 15, 40));
        assertThat(design.pairs()).contains(List.of(new ColumnPair("income", "term")));
        assertThat(design.column("bureau_score"))
                .isEqualTo(new ColumnDesign(
                        Optional.of(List.of(580.0, 640.0, 700.0, 760.0)),
                        List.of(),
                        List.of(),
                        Treatment.Rule.NEUTRAL,
                        Map.of(-8.0, Treatment.Rule.WORST),
                        Map.of(-9.0, "no bureau file", -8.0, "frozen")));
        assertThat(design.column("housing"))
                .isEqualTo(new ColumnDesign(
                        Optional.empty(),
                        List.of(List.of("no", "01", "1.10"), List.of("rent")),
                        List.of(12, 0),
                        new Treatment.FixedPoints(-5),
                        Map.of(),
                        Map.of()));
    }

    @Test
    void laterOptionsOverrideOnlyWhatTheyName() {
        CompileOptions options = options(EXAMPLE)
                .pdo(20)
                .monotone(Map.of("INCOME", 0))
                .ignore(List.of("term"))
                .prohibited(List.of("race"))
                .specialValues("bureau_score", List.of(-7.0))
                .bands(4)
                .build();
        ColumnOptions columns = options.columns;
        assertThat(columns.design().points()).contains(new PointsScale(660, 15, 20));
        assertThat(columns.monotone()).isEqualTo(Map.of("bureau_score", -1, "income", 0));
        assertThat(columns.ignore()).containsExactly("loan_id", "term");
        assertThat(columns.design().pairs()).contains(List.of());
        assertThat(columns.prohibited()).containsExactlyInAnyOrder("sex", "marital_status", "race");
        assertThat(columns.specialValuesByColumn()).containsEntry("bureau_score", List.of(-9.0, -8.0, -7.0));
        assertThat(options.trees.seed()).isEqualTo(7);
        assertThat(options.bands.requested()).isEqualTo(4);
        assertThat(options(EXAMPLE).build().bands.pds()).containsExactly(0.01, 0.05);
    }

    @Test
    void fixedPointsImplyTheUsualScale() {
        CompileOptions options =
                options("outcome: y\ncolumns: {a: {cuts: [1], points: [0, 5]}}").build();
        assertThat(options.columns.design().points()).contains(new PointsScale(600, 50, 20));
    }

    @Test
    void allMistakesShowInOneRunWithTheirLines() {
        assertThat(mistakes("""
                stile: scorecard
                depth: 9
                columns:
                  a:
                    cutz: [1]
                    missing: nuetral
                  b:
                    cuts: [1, 2]
                    points: [1, 2]
                  c: {cuts: [2, 1], points: [1, 2, 3]}
                depth: 1
                """))
                .containsExactly(
                        "recipe, line 1: \"stile\" is no key of the recipe. Did you mean \"style\"?",
                        "recipe, line 2: depth must lie between 1 and 8",
                        "recipe, line 5: \"cutz\" is no key of a. Did you mean \"cuts\"?",
                        "recipe, line 6: missing takes learned or neutral or worst or reject, or a whole number of points, but has \"nuetral\". Did you mean \"neutral\"?",
                        "recipe, line 9: column \"b\": points needs one number for each bin that the cuts make, which is 3, but has 2",
                        "recipe, line 10: cuts must be finite, and each greater than the one before",
                        "recipe, line 11: \"depth\" is given twice, here and on line 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            columns: {a: {points: [1]}}                                         | need cuts or groups
            columns: {a: {cuts: [1], points: [0, 5], direction: 1}}             | against the direction +1
            columns: {a: {cuts: [1], missing: 3}}                               | need fixed points for the bins
            columns: {a: {cuts: [1], groups: [[x]]}}                            | only one of them
            columns: {a: {groups: [[x], [x]]}}                                  | "x" twice
            columns: {a: {groups: [x, z]}}                                      | a list for each group
            columns: {a: {cuts: [1,050]}}                                       | takes a number, but has "050"
            columns: {a: {cuts: [.nan]}}                                        | takes a number
            columns: {a: {cuts: [1], points: [0.5, 1]}}                         | takes a whole number
            columns: {a: {special: {-9: worst}}}                                | name or its treatment
            columns: {a: {special: {-9: x, -9.0: z}}}                           | given twice
            columns: {a: {special: {-9: {treatment: reject}}}}                  | cannot be rejected
            columns: {a: {reason: {special: {-9: x}}}}                          | none of its special codes
            {pairs: [[a, b]], columns: {a: {cuts: [1], points: [0, 5]}}}        | cannot be in a pair
            {pairs: [[a, b]], columns: {b: {missing: worst}}}                   | depend on the other column
            columns: {a: {cuts: [20,000, 50,000]}}                              | separator of thousands
            {pairs: [[a, b]], depth: 1}                                         | a pair needs depth 2
            {pairs: [[a, b], [b, a]]}                                           | this pair twice
            {pairs: }                                                           | but has nothing
            {style: scorecard, depth: 3}                                        | to be 1 or 2
            {style: scorecard, mode: direct, model: m.json}                     | keeps the model's own trees
            {threshold_decimals: 1, columns: {a: {cuts: [0.5, 0.75]}}}          | 0.75 has more decimals
            {missing_policy: reject, columns: {a: {missing: worst}}}            | every gap is refused
            {prohibited: [sex], only: [SEX, a]}                                 | it is prohibited
            {prohibited: [sex], include: [sex]}                                 | it is prohibited
            {prohibited: [sex], pairs: [[a, sex]]}                              | it is prohibited
            {prohibited: [sex], columns: {sex: {direction: 1}}}                 | it is prohibited
            {ignore: [a], columns: {a: {cuts: [1]}}}                            | it is ignored
            {only: []}                                                          | at least one column
            ignore: !!python/object x                                           | no tags
            ignore: *names                                                      | no anchor
            ignore: &loop [*loop]                                               | no anchor
            ignore: [a                                                          | not valid YAML
            [a, b]                                                              | takes keys with values
            """)
    void aContradictionIsRefusedOnItsLine(String yaml, String cause) {
        assertThat(mistakes("# A comment.\n" + yaml))
                .singleElement()
                .asString()
                .startsWith("recipe, line 2: ")
                .contains(cause);
    }

    @Test
    void filesThatAreNoRecipeAreRefused() throws IOException {
        assertThat(mistakes("# nothing")).containsExactly("recipe: the recipe is empty");
        assertThat(mistakes("columns:\n\ta: {}"))
                .containsExactly("recipe, line 2: YAML allows no tab here. Use spaces");
        assertThat(mistakes("seed: 1\n---\nseed: 2").get(0)).contains("line 2: a second document");
        assertThat(mistakes("seed: 1\nstyle: \0").get(0)).contains("line 2: the character U+0000");
        assertThat(mistakes("ignore: " + "[".repeat(100_000)).get(0)).contains("nested more than");
        String growing = IntStream.range(1, 12)
                .mapToObj(
                        level -> "  k" + level + ": &a" + level + " [" + ("*a" + (level - 1) + ", ").repeat(9) + "x]\n")
                .collect(Collectors.joining("", "metadata:\n  k0: &a0 x\n", ""));
        assertThat(mistakes(growing).get(0)).contains("more than a million values");
        Path latin = Files.write(
                folder.resolve("latin.yaml"), "ignore: [gr\u00f6\u00dfe]".getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> Recipe.read(latin)).hasMessageContaining("is not UTF-8");
        Path huge = Files.write(folder.resolve("huge.yaml"), new byte[9 << 20]);
        assertThatThrownBy(() -> Recipe.read(huge)).hasMessageContaining("larger than 8 MB");
        assertThatThrownBy(() -> Recipe.read(folder.resolve("absent.yaml"))).hasMessageContaining("no such file");
    }

    @Test
    void theDigestIsOfTheMeaning() throws IOException {
        String plain = "ignore: [a, b]\ncolumns:\n  x: {cuts: [1, 2.5], special: {-9: none}}\n  z: {cuts: [1, 2.5]}\n";
        String digest = Recipe.parse(plain).digest();
        assertThat(
                        List.of(
                                "# Reviewed.\r\ncolumns:\r\n  z: {cuts: &c [1.0, 25e-1]}\r\n  x: {special: {-9.0: 'none'}, cuts: *c}\r\nignore:\r\n- b\r\n- a\r\n",
                                "{\n\t\"ignore\":[\"a\",\"b\"],\n\t\"columns\":{\"x\":{\"cuts\":[1,2.5],\"special\":{\"-9\":\"none\"}},\"z\":{\"cuts\":[1,2.5]}}\n}"))
                .allMatch(text -> Recipe.parse(text).digest().equals(digest));
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
            Path marked = Files.write(folder.resolve("marked.yaml"), ("\uFEFF" + plain).getBytes(charset));
            assertThat(Recipe.read(marked).digest()).isEqualTo(digest);
        }
        assertThat(List.of(plain.replace("2.5]}\n", "2.6]}\n"), plain.replace("-9", "-8"), plain + "pairs: []"))
                .noneMatch(text -> Recipe.parse(text).digest().equals(digest));
    }
}
