package dev.compileml4j.formats.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.OneHotGroup;
import dev.compileml4j.formats.binding.BoundModel;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The layouts of other versions, made by editing a saved model, and the doubts that only a table can settle. */
class ModelLayoutsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ebm_minimal       | "task"(.*?)"link"(.*?), "link_param": "nan" | "output_type"$1"link_function"$2
            ebm_minimal       | "task"                                      | "output_type"
            ebm_minimal       | "ebm":                                      | "edits": [], "ebm":
            cat_bool          | "scale_and_bias":.*?]\\s*]                  | "other": 0
            cat_bool          | "split_type"                                | "other"
            lgb_bool          | parameters:.*end of parameters              | ''
            lgb_bool          | feature_infos=\\S+                          | feature_infos=[-nan:inf]
            lgb_bool          | (pandas_categorical:.*)                     | $1$1
            lgb22_categorical | end of trees(.*)parameters:.*end of parameters | $1
            """)
    void anotherLayoutPredictsAlike(String name, String pattern, String replacement) throws IOException {
        ModelCase saved = ModelCase.named(name);
        SourceModel model = ModelFile.read(edited(saved, pattern, replacement));
        assertThat(saved.rows(model).stream()
                        .mapToDouble(row -> model.link().apply(model.margin(row)))
                        .toArray())
                .containsExactly(saved.predictions(), within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ebm_minimal       | "scores": \\[(?=[-0-9])    | "scores": [0,            | is not as long as its feature's bins say
            ebm_minimal       | "scores": \\[[-0-9.e]+,    | "scores": ["+inf",       | is a score of +inf, which cannot be imported
            ebm_minimal       | "cuts": \\[\\[             | "cuts": [[1e9,           | is not in rising order
            ebm_minimal       | "New York"                 | "own"                    | each category stands once
            ebm_minimal       | "term_features": \\[       | "term_features": ["x",   | is not one of the model's features
            lgb22_categorical | leaf_count=                | leaf_parent=             | the layout of LightGBM 2.0 or earlier
            """)
    void aFaultIsNamed(String name, String pattern, String replacement, String fault) throws IOException {
        Path file = edited(ModelCase.named(name), pattern, replacement);
        assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining(fault);
    }

    @Test
    void labelsThatWereGarbledIntoValidTextAreBlamedAtTheCell() throws IOException {
        Path old = edited(
                ModelCase.named("xgb3_nonascii"), "\\[0,4,8,13](.*),111](.*)\\[3,4,2]", "[0,4,7,12]$1]$2[3,2,0]");
        SourceModel model = ModelFile.read(old);
        assertThatThrownBy(() -> prediction(model, List.of("a", "c"), List.of("0", "Tokio")))
                .hasMessageContainingAll("Tokio", "garbles the labels");
    }

    @Test
    void aCodeInAColumnOfDoubtfulLabelsIsNoUnseenLabel() throws IOException {
        ModelCase saved = new ModelCase(Repository.fixture("faults/models/lgb_labels_on_wrong_column"), "");
        SourceModel model = ModelFile.read(edited(saved, "-1:2:1:3", "-1:2:1:3:0:4"));
        assertThatThrownBy(() -> prediction(model, List.of("c", "k"), List.of("3", "0")))
                .hasMessageContainingAll("is one of its codes", "withPandasCategories");
    }

    /** The saved model on rows that pandas would encode is the reference. Zero is missing, as in a sparse matrix. */
    @Test
    void aLabelPredictsAsItsOneHotCellsDo() throws IOException {
        Path file = ModelCase.named("xgb2_one_hot").file();
        Random random = new Random(17);
        for (ModelReading reading : List.of(ModelReading.AS_SAVED, ModelReading.AS_SAVED.withMissingValue(0))) {
            SourceModel plain = ModelFile.read(file, reading);
            SourceModel merged = ModelFile.read(
                    file, reading.withOneHot(OneHotGroup.of("term")).withOneHot(OneHotGroup.of("home")));
            List<String> names =
                    plain.features().stream().map(SourceFeature::name).toList();
            for (int row = 0; row < 300; row++) {
                String ratio = String.valueOf(random.nextInt(80) / 100.0);
                String value = String.valueOf(random.nextInt(90_000));
                String home = List.of("own", "rent", "other", "boat", "").get(random.nextInt(5));
                String term = List.of("12", "36", "60", "").get(random.nextInt(4));
                List<String> encoded = names.stream()
                        .map(name -> switch (name) {
                            case "ratio" -> ratio;
                            case "home_value" -> value;
                            default -> String.valueOf(name.equals("home_" + home) || name.equals("term_" + term));
                        })
                        .toList();
                assertThat(prediction(
                                merged,
                                List.of("ratio", "home_value", "home", "term"),
                                List.of(ratio, value, home, term)))
                        .isEqualTo(prediction(plain, names, encoded));
            }
        }
    }

    @Test
    void theClassesThatAnOldXgboostSavedAreAskedAbout() throws IOException {
        ModelCase saved = new ModelCase(Repository.fixture("faults/models/xgb17_missing999"), "");
        Path file = edited(saved, "(classes_\\W+: )\\[0, 1]", "$1[1, 2]");
        assertThatThrownBy(() -> ModelFile.readAsRisk(file, ModelReading.AS_SAVED, Optional.empty()))
                .hasMessageContainingAll("the class \"2\"", "withBadClass");
        double[] row = {0.5, 0.5, 1};
        double margin = ModelFile.read(file).margin(row);
        assertThat(ModelFile.readAsRisk(file, ModelReading.AS_SAVED, Optional.of("2"))
                        .margin(row))
                .isEqualTo(margin);
        assertThat(ModelFile.readAsRisk(file, ModelReading.AS_SAVED, Optional.of("1"))
                        .margin(row))
                .isEqualTo(-margin);
    }

    @Test
    void aFlagThatIsCutInManyPlacesTakesTrueButNoOtherWord() {
        ModelBuilder builder = new ModelBuilder("randomized trees");
        for (double cut : new double[] {0.3, 0.8}) {
            Split split = new Split(0, ValueSet.atMost(cut), true);
            builder.add(
                    builder.tree(-1, at -> at < 0 ? new SourceNode.Branch<>(split, 0, 1) : new SourceNode.Leaf<>(at)),
                    1);
        }
        SourceModel model =
                builder.build(List.of(SourceFeature.number("owner", true)), SourceModel.Naming.EXACT, 0, Link.IDENTITY);
        assertThat(prediction(model, List.of("owner"), List.of("True"))).isEqualTo(2);
        assertThat(prediction(model, List.of("owner"), List.of("FALSE"))).isZero();
        assertThatThrownBy(() -> prediction(model, List.of("owner"), List.of("Y")))
                .hasMessageContaining("not a number");
    }

    @Test
    void whatIsStatedAppliesToARegressionToo() throws IOException {
        Path file = Files.writeString(folder.resolve("model.pmml"), """
                <PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4"><Header/>
                <DataDictionary>
                  <DataField name="debt" optype="continuous" dataType="double"/>
                  <DataField name="home_own" optype="continuous" dataType="double"/>
                  <DataField name="home_rent" optype="continuous" dataType="double"/>
                  <DataField name="y" optype="categorical" dataType="string"><Value value="bad"/><Value value="good"/></DataField>
                </DataDictionary>
                <RegressionModel functionName="classification" normalizationMethod="logit">
                  <MiningSchema>
                    <MiningField name="debt" missingValueReplacement="3"/><MiningField name="home_own"/>
                    <MiningField name="home_rent"/><MiningField name="y" usageType="target"/>
                  </MiningSchema>
                  <RegressionTable intercept="1" targetCategory="good">
                    <NumericPredictor name="debt" coefficient="-0.5"/>
                    <NumericPredictor name="home_own" coefficient="2"/>
                    <NumericPredictor name="home_rent" coefficient="-0.25"/>
                  </RegressionTable>
                  <RegressionTable intercept="0" targetCategory="bad"/>
                </RegressionModel></PMML>""");
        assertThat(prediction(
                        ModelFile.read(file), List.of("debt", "home_own", "home_rent"), List.of("2", "True", "False")))
                .isCloseTo(1 / (1 + Math.exp(-2)), within(1e-12));
        SourceModel stated = ModelFile.read(
                file,
                ModelReading.AS_SAVED.withMissingValue(-999).withBadClass("bad").withOneHot(OneHotGroup.of("home")));
        List<String> names = List.of("debt", "home");
        assertThat(prediction(stated, names, List.of("2", "own"))).isCloseTo(1 / (1 + Math.exp(2)), within(1e-12));
        assertThat(prediction(stated, names, List.of("-999", "rent")))
                .isCloseTo(1 / (1 + Math.exp(-0.75)), within(1e-12));
    }

    private static double prediction(SourceModel model, List<String> names, List<String> cells) {
        Records row = Records.of("row", names, cells);
        return new BoundModel(model, row.header(), Set.of()).prediction(row, 0);
    }

    private Path edited(ModelCase saved, String pattern, String replacement) throws IOException {
        String whole = Files.readString(saved.file());
        String changed = whole.replaceAll("(?s)" + pattern, replacement);
        assertThat(changed).isNotEqualTo(whole);
        return Files.writeString(folder.resolve("model"), changed);
    }
}
