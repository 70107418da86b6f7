package dev.compileml4j.formats.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.ModelCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalWordingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,income              | Those are XGBoost JSON or UBJSON, LightGBM text, CatBoost JSON, InterpretML EBM JSON, ONNX and PMML.
            [{"nodeid": 0}]        | An XGBoost dump or snapshot cannot be read
            {"Config": {}}         | An XGBoost dump or snapshot cannot be read
            {"tree_info": []}      | LightGBM's JSON dump
            {"artifact_type": "x"} | a decision artifact, not a source model
            {}                     | no XGBoost, CatBoost or InterpretML model
            """)
    void aFileOfNoFormatIsToldWhatItIs(String content, String advice) throws IOException {
        assertRefused(content, ModelCode.NOT_A_MODEL, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            xgb2_reg_d2 | "objective":       | "other":                 | $.learner.objective is missing
            xgb2_reg_d2 | "attributes":{}    | "attributes":null        | $.learner.attributes is not an object
            xgb2_reg_d2 | "name":"gbtree"    | "name":7                 | $.learner.gradient_booster.name is not text
            xgb2_reg_d2 | "num_trees":"25"   | "num_trees":2.5          | num_trees is not a whole number
            xgb2_reg_d2 | "num_trees":"25"   | "num_trees":"24"         | model.trees is not as long as num_trees says
            xgb2_reg_d2 | "left_children":[1 | "left_children":["1"     | trees[0].left_children[0] is not a number
            xgb2_reg_d2 | "left_children":[1 | "left_children":[1,1     | trees[0].left_children has 8 values, not 7
            xgb2_reg_d2 | "id":3,            | "id":3,"id":3,           | trees[3].id' appears twice
            xgb2_reg_d2 | "id":3,            | "id":3,,                 | the JSON is not valid at column
            cat_reg_d2  | "oblivious_trees"  | "other"                  | $.trees is missing
            lgb_reg_d2  | pandas_categorical:[] | pandas_categorical:{} | pandas_categorical is not an array
            """)
    void aFaultInJsonIsNamedByItsPath(String name, String sound, String damaged, String fault) throws IOException {
        String model = Files.readString(ModelCase.named(name).file());
        assertThat(model).contains(sound);
        assertRefused(model.replace(sound, damaged), ModelCode.MODEL_CORRUPT, fault);
    }

    private void assertRefused(String content, ModelCode code, String words) throws IOException {
        Path file = Files.writeString(folder.resolve("model"), content);
        assertThatExceptionOfType(ModelFileException.class)
                .isThrownBy(() -> ModelFile.read(file))
                .withMessageContaining(words)
                .matches(refusal -> refusal.problems().get(0).code().equals(code.name()));
    }
}
