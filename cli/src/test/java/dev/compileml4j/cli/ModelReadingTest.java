package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.stated.ModelReadingJson;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Models as their libraries saved them, with what the user must add. Each expected.csv is the library's own. */
class ModelReadingTest {
    @TempDir
    Path folder;

    static Stream<Arguments> models() throws IOException {
        Stream<Arguments> listed = Files.readAllLines(Repository.fixture("saved-models/cases.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .filter(cells -> cells[2].equals("direct"))
                .map(cells -> Arguments.of(cells[0], cells[3]));
        Stream<Arguments> faults = Stream.of(
                Arguments.of("ebm_pairs", ""),
                Arguments.of("xgb_bool", ""),
                Arguments.of("xgb17_missing999", ""),
                Arguments.of("xgb_missing999", "--missing-value -999"),
                Arguments.of("xgb_sparse", "--missing-value 0"),
                Arguments.of("lgb_labels_on_wrong_column", "--pandas-categories c"),
                Arguments.of("cat_class_names_1_0", "--bad-class 0"),
                Arguments.of("xgb_tinybase", ""),
                Arguments.of("xgb_uint16_ubj", ""),
                Arguments.of("cat_focal_json", ""),
                Arguments.of("lgb_old_file", ""));
        return Stream.concat(faults, listed);
    }

    @ParameterizedTest
    @MethodSource("models")
    void predictsAsItsLibraryAndCompilesDirectly(String name, String options) throws IOException {
        double[] expected = expected(name);
        assertThat(column(Run.succeeding(command("predict", name, options)), "prediction"))
                .containsExactly(expected, within(2e-6));
        assertThat(compile(name, options)).contains("Compiled directly");
        assertThat(artifactsPredictions(rows(name))).containsExactly(expected, within(2e-4));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            xgb_missing999             |                          | "a" has -999 in 13 | --missing-value -999
            xgb_sparse                 |                          | sparse matrix      | --missing-value none
            lgb_labels_on_wrong_column |                          | "c" could have     | --pandas-categories
            lgb_labels_on_wrong_column | --pandas-categories c,k  | and there are 1    | --pandas-categories
            lgb_custom_objective       |                          | 'custom'           | --link logit
            cat_custom_objective       |                          | log-odds           | --link identity
            xgb_bool                   | --pandas-categories c    | is for LightGBM    | XGBoost
            xgb2_one_hot               |                          | no column "home_   | --one-hot home
            xgb2_number_labels         |                          | do not look like   | --category-labels
            xgb2_number_labels         | --category-codes grade   | of "term", but     | --category-codes
            xgb2_number_labels         | --category-labels term=12 | too few labels    | List them all
            xgb2_number_labels         | --category-labels term=12,12,60 | twice       | "term"
            xgb2_number_labels         | --category-codes ratio   | "ratio"            | "grade"
            xgb2_text_labels           |                          | holds only the codes | --category-labels
            xgb31_nonascii             |                          | garbles the labels | XGBoost 3.4.2
            ebm_multiclass             |                          | 3 classes          | --teacher-col
            ebm_poisson                | --link identity          | the link 'log'     | --teacher-col
            ebm_good_bad               | --bad-class default      | "good" or "bad"    | --bad-class
            ebm_regressor              | --bad-class 0            | a regressor        | --bad-class
            xgb2_one_hot               | --one-hot house          | "house_LABEL"      | "home_rent"
            xgb2_one_hot               | --one-hot home=home_value | 0 and 1           | "home_value"
            xgb2_one_hot               | --one-hot home=term_60   | give the label     | "term_60"
            xgb2_one_hot               | --one-hot home=:rent     | twice              | "rent"
            xgb2_one_hot               | --one-hot ratio          | already has        | "ratio"
            """)
    void whatCannotBeKnownIsAskedOrRefused(String name, String options, String cause, String remedy)
            throws IOException {
        String given = options == null ? "" : options;
        for (Object[] command : List.of(command("predict", name, given), command("compile", name, given))) {
            assertThat(Run.failing(1, command)).contains(cause, remedy).doesNotContain("corrupt");
        }
        assertThat(artifact()).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"cat_class_names_1_0, 0, --bad-class 1", "ebm_good_bad, good, --bad-class bad"})
    void aModelOfTheGoodClassIsTurnedRoundOnlyWhenAsked(String name, String predicted, String answer)
            throws IOException {
        Run asSaved = Run.succeeding(command("predict", name, ""));
        assertThat(column(asSaved, "prediction")).containsExactly(expected(name), within(2e-6));
        assertThat(asSaved.err()).contains("the class '" + predicted + "'");
        assertThat(Run.failing(1, command("compile", name, ""))).contains('"' + predicted + '"', "--bad-class");

        double[] risk = Arrays.stream(expected(name)).map(good -> 1 - good).toArray();
        assertThat(column(Run.succeeding(command("predict", name, answer)), "prediction"))
                .containsExactly(risk, within(2e-6));
        compile(name, answer);
        assertThat(artifactsPredictions(rows(name))).containsExactly(risk, within(2e-4));
    }

    @Test
    void theTablesBadValueNamesTheClassAndValidationReadsTheModelAsItWasCompiled() throws IOException {
        String name = "ebm_good_bad";
        double[] good = expected(name);
        List<String> lines = Files.readAllLines(rows(name));
        List<String> withOutcomes = new ArrayList<>(List.of(lines.get(0) + ",status"));
        for (int row = 0; row < good.length; row++) {
            withOutcomes.add(lines.get(row + 1) + ((good[row] < 0.5) == (row % 9 > 0) ? ",bad" : ",good"));
        }
        Path table = Files.write(folder.resolve("outcomes.csv"), withOutcomes);
        Run.succeeding(
                "compile",
                "--model",
                model(name),
                "--csv",
                table,
                "--y-col",
                "status",
                "--bad-value",
                "bad",
                "--out",
                artifact());
        assertThat(artifactsPredictions(table))
                .containsExactly(Arrays.stream(good).map(p -> 1 - p).toArray(), within(2e-4));

        assertThat(Run.of("validate", artifact(), "--csv", table, "--model", model(name))
                        .out())
                .contains("Every row is within");
        assertThat(Run.of("validate", artifact(), "--csv", table, "--model", model(name), "--bad-class", "good")
                        .out())
                .contains("Is this the model that was compiled?");
    }

    @Test
    void aCustomObjectiveOfLogOddsGivesProbabilities() throws IOException {
        String name = "lgb_custom_objective";
        assertThat(column(Run.succeeding(command("predict", name, "--link identity")), "prediction"))
                .containsExactly(expected(name), within(1e-12));
        double[] probabilities = Arrays.stream(expected(name))
                .map(raw -> 1 / (1 + Math.exp(-raw)))
                .toArray();
        compile(name, "--link logit --one-hot home=home_own,home_rent,:other");
        Path records = Files.writeString(folder.resolve("records.csv"), "income,home\n74,own\n16,rent\n");
        assertThat(artifactsPredictions(records)).containsExactly(Arrays.copyOf(probabilities, 2), within(2e-4));
    }

    @Test
    void theTableThatTrainedAOneHotModelGivesAnArtifactOfLabels() throws IOException {
        String name = "xgb2_one_hot";
        Path dummies = rows(name).resolveSibling("dummies.csv");
        Path recipe = Files.writeString(folder.resolve("recipe.yaml"), """
                model_reading:
                  one_hot:
                    home: {dropped: New York}
                    term: [term_36, {term_60: 60}]
                """);
        Run compiled = Run.succeeding(
                "compile", "--model", model(name), "--csv", dummies, "--recipe", recipe, "--out", artifact());
        assertThat(compiled.err()).contains("every one-hot column of \"term\" is 0");
        assertThat(artifactsPredictions(rows(name))).containsExactly(expected(name), within(2e-4));
        assertThat(Run.succeeding("score", artifact(), "--csv", rows(name)).out())
                .contains("_home_code")
                .doesNotContain("home_rent");

        // The printed recipe holds the reading in a form that compiles to the same model.
        String printed = Run.succeeding("recipe", artifact()).out();
        int start = printed.indexOf("model_reading:");
        Files.writeString(recipe, printed.substring(start, printed.indexOf('\n', start)));
        double[] first = artifactsPredictions(rows(name));
        Run.succeeding("compile", "--model", model(name), "--csv", dummies, "--recipe", recipe, "--out", artifact());
        assertThat(artifactsPredictions(rows(name))).containsExactly(first);
    }

    @Test
    void aTableTooSmallToTellLabelsFromCodesIsNotCompiledOnAGuess() throws IOException {
        Path model = model("xgb2_number_labels");
        Path few = Files.write(
                folder.resolve("few.csv"),
                Files.readAllLines(model.resolveSibling("rows.csv")).subList(0, 16));
        assertThat(Run.failing(1, "compile", "--model", model, "--csv", few, "--out", artifact()))
                .contains("\"grade\"", "lack the code 0", "--category-labels");
    }

    @Test
    void aLabelKeepsTheSpaceThatLightGbmSavedAsAnUnderscore() throws IOException {
        List<String> lines =
                new ArrayList<>(List.of("ratio,term,home_value,home_New York,home_other,home_own,home_rent,home_nan"));
        for (int row = 0; row < 200; row++) {
            lines.add("0." + row % 7 + ",36,40000," + (row % 2 == 0 ? "1,0,0" : "0,0,1") + ",0,0");
        }
        Path dummies = Files.write(folder.resolve("dummies.csv"), lines);
        Run.succeeding(
                "compile",
                "--model",
                model("lgb_one_hot"),
                "--csv",
                dummies,
                "--one-hot",
                "home",
                "--mode",
                "distill",
                "--trees",
                20,
                "--out",
                artifact());
        assertThat(Run.succeeding("scorecard", artifact()).out()).containsPattern("\"New York\" \\| 100 \\|");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            home_other,home_own,home_rent | 0,1,1    | "home_rent": "1" should be 0
            home_other,home_own,home_rent | 0,2,0    | "home_own": "2" should be 0
            home,home_own                 | rent,1   | "home_own": "1" should be 0
            home_own,home_rent            | 1,0      | "home"
            """)
    void cellsThatAreNotOneHotAreRefused(String names, String cells, String complaint) throws IOException {
        Path table = Files.writeString(
                folder.resolve("rows.csv"), "ratio,home_value,term," + names + "\n0.2,9000,36," + cells + "\n");
        assertThat(Run.failing(
                        1, "predict", "--model", model("xgb2_one_hot"), "--csv", table, "--one-hot", "home,term"))
                .contains(complaint);
    }

    @Test
    void aTermOfThreeFeaturesIsReadAndDistilled() throws IOException {
        assertThat(column(Run.succeeding(command("predict", "ebm_triple", "")), "prediction"))
                .containsExactly(expected("ebm_triple"), within(1e-12));
        assertThat(compile("ebm_triple", "--trees 20")).contains("Distilled", "3 columns");
    }

    @Test
    void distilledTreesKeepTheMissingValueApartFromTheNumbers() throws IOException {
        compile("xgb_missing999", "--missing-value -999 --mode distill");
        Path table = Files.writeString(folder.resolve("rows.csv"), "a,b,c\n-999,0,1\n-2,0,1\n");
        double[] pds = column(Run.succeeding("score", artifact(), "--csv", table), "pd");
        assertThat(pds[0]).isGreaterThan(pds[1] + 0.2);
        assertThat(Run.succeeding("recipe", artifact()).out()).contains("exactly -999");
    }

    @Test
    void theOptionsNeedAModel() {
        Path table = rows("xgb_bool");
        assertThat(Run.failing(2, "compile", "--csv", table, "--y-col", "c", "--link", "logit", "--out", artifact()))
                .contains("--link", "needs --model");
    }

    @Test
    void trueCodesNeedNoStatementAndAFewRowsGetOneWarning() throws IOException {
        String name = "xgb2_number_labels";
        Path codes = rows(name).resolveSibling("codes.csv");
        Run whole = Run.succeeding("predict", "--model", model(name), "--csv", codes);
        assertThat(column(whole, "prediction")).containsExactly(expected(name), within(2e-6));
        assertThat(whole.err()).doesNotContain("--category-labels");

        Path few = Files.write(
                folder.resolve("few.csv"), Files.readAllLines(rows(name)).subList(0, 6));
        assertThat(Run.succeeding("predict", "--model", model(name), "--csv", few)
                        .err())
                .containsOnlyOnce("df[column].cat.codes");
        assertThat(Run.succeeding(command("predict", name, "--category-codes grade,term"))
                        .err())
                .doesNotContain("--category-labels");
    }

    @Test
    void aRecipeStatesLabelsAndCodesAndTheArtifactRecordsThem() throws IOException {
        String name = "xgb2_number_labels";
        Path recipe = Files.writeString(
                folder.resolve("recipe.yaml"),
                "model_reading: {category_labels: {term: [12, 36, 60]}, category_codes: [grade]}\n");
        Run.succeeding("compile", "--recipe", recipe, "--model", model(name), "--csv", rows(name), "--out", artifact());
        assertThat(ModelReadingJson.recordedIn(
                        Artifacts.content(Artifact.load(artifact())).metadata()))
                .isEqualTo(ModelReading.AS_SAVED
                        .withCategoryLabels("term", List.of("12", "36", "60"))
                        .withCategoryCodes("grade"));
    }

    private String compile(String name, String options) throws IOException {
        Run run = Run.succeeding(command("compile", name, options));
        return run.out() + run.err();
    }

    /** The raw scores, taken back through the map that the artifact records. */
    private double[] artifactsPredictions(Path table) throws IOException {
        JsonNode saved = TestJson.parse(Files.readString(artifact()));
        JsonNode map = saved.get("metadata").get("latent_map");
        double microScale = saved.get("model").get("micro_scale").asDouble();
        boolean logOdds = map.get("link").asText().equals("logit");
        return Arrays.stream(column(
                        Run.succeeding("score", artifact(), "--csv", table, "--empty-rows", "keep"), "raw_micro"))
                .map(raw -> (raw / microScale - map.get("intercept").asDouble())
                        / map.get("slope").asDouble())
                .map(margin -> logOdds ? 1 / (1 + Math.exp(-margin)) : margin)
                .toArray();
    }

    private Object[] command(String verb, String name, String options) throws IOException {
        List<Object> command = new ArrayList<>(List.of(verb, "--model", model(name), "--csv", rows(name)));
        if (verb.equals("compile")) {
            command.addAll(List.of("--out", artifact()));
        }
        Stream.of(options.split(" ", -1)).filter(word -> !word.isEmpty()).forEach(command::add);
        return command.toArray();
    }

    private Path artifact() {
        return folder.resolve("decision.json");
    }

    private static double[] column(Run run, String name) {
        List<String> lines = run.out().lines().toList();
        int column = List.of(lines.get(0).split(",", -1)).indexOf(name);
        return lines.stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[column]))
                .toArray();
    }

    private static double[] expected(String name) throws IOException {
        return Files.readAllLines(rows(name).resolveSibling("expected.csv")).stream()
                .skip(1)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static Path model(String name) throws IOException {
        try (Stream<Path> files = Files.list(rows(name).getParent())) {
            return files.filter(file -> file.getFileName().toString().startsWith("model."))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static Path rows(String name) {
        Path listed = Repository.fixture("saved-models").resolve(name);
        return (Files.exists(listed) ? listed : Repository.fixture("faults/models/" + name)).resolve("rows.csv");
    }
}
