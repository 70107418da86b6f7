package dev.compileml4j.formats.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.OneHotGroup;
import dev.compileml4j.formats.binding.BoundModel;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
