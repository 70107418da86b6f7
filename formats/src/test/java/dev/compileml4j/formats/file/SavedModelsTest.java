package dev.compileml4j.formats.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.direct.SourceRoutes;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SavedModelsTest {
    private static final Map<String, String> CAUSES = Map.ofEntries(
            Map.entry("cat_ctr", "target statistics"),
            Map.entry("cat_multiclass", "several classes"),
            Map.entry("cat_one_hot", "hashes"),
            Map.entry("lgb_linear_tree", "linear models in its leaves"),
            Map.entry("lgb_multiclass", "3 classes"),
            Map.entry("lgb_ranking", "ranking"),
            Map.entry("onnx_multiclass", "3 classes"),
            Map.entry("onnx_scaler_pipeline", "'Scaler' node changes the inputs"),
            Map.entry("xgb17_legacy_binary", "legacy binary format"),
            Map.entry("xgb2_gblinear", "'gblinear' is a model without trees"),
            Map.entry("xgb2_multiclass", "3 classes"),
            Map.entry("xgb2_poisson", "log link"),
            Map.entry("xgb2_ranking", "ranking"),
            Map.entry("xgb3_multi_target", "2 targets"));

    static Stream<ModelCase> imported() throws IOException {
        return ModelCase.all().stream().filter(c -> !c.role().equals("refuse"));
    }

    static Stream<ModelCase> refused() throws IOException {
        return ModelCase.all().stream().filter(c -> c.role().equals("refuse"));
    }

    @ParameterizedTest
    @MethodSource("imported")
    void predictsAsItsLibraryDoes(ModelCase saved) throws IOException {
        SourceModel model = ModelFile.read(saved.file());
        double[] expected = saved.predictions();
        List<double[]> rows = saved.rows(model);
        assertThat(rows).hasSize(expected.length).isNotEmpty();
        for (int i = 0; i < expected.length; i++) {
            assertThat(model.link().apply(model.margin(rows.get(i))))
                    .as("%s row %d", saved, i)
                    .isCloseTo(expected[i], within(2e-6));
        }
    }

    @ParameterizedTest
    @MethodSource("refused")
    void isRefusedWithItsCause(ModelCase saved) {
        assertThatThrownBy(() -> ModelFile.read(saved.file()))
                .isInstanceOf(ModelFileException.class)
                .hasMessageContaining(saved.toString())
                .hasMessageContaining(CAUSES.get(saved.toString()));
    }

    @Test
    void aGapThatTheFileDoesNotRouteGetsNoPrediction() throws IOException {
        SourceModel model = ModelFile.read(ModelCase.named("pmml_skl_rf").file());
        double[] gaps = new double[model.features().size()];
        Arrays.fill(gaps, Double.NaN);
        assertThat(model.link().apply(model.margin(gaps))).isNaN();
    }

    @Test
    void keepsDeclaredDirectionsAndSaysWhereZeroIsMissing() throws IOException {
        assertThat(ModelFile.read(ModelCase.named("lgb_monotone").file()).monotone())
                .containsExactly(1, -1, -1, 1, 0, 1);
        SourceModel zeros =
                ModelFile.read(ModelCase.named("lgb_zero_as_missing").file());
        int feature =
                zeros.features().stream().map(SourceFeature::name).toList().indexOf("balance_change");
        assertThat(new SourceRoutes(zeros, any -> false).missingCodes(feature)).containsExactly(0.0);
    }
}
