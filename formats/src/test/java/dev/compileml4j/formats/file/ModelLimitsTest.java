package dev.compileml4j.formats.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.SourceModel;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ModelLimitsTest {
    private static final String LEAF = "{\"value\": 1}";

    @TempDir
    Path folder;

    static List<Arguments> excesses() {
        String names =
                IntStream.range(0, 100_000).mapToObj(i -> "<n" + i + "/>").collect(Collectors.joining());
        return List.of(
                arguments(
                        "100,000,000 bytes of parsed content",
                        "<PMML><TreeModel><Node><SimpleSetPredicate><Array>" + "a ".repeat(1_300_000)),
                arguments("100,000 trees", catBoost((LEAF + ",").repeat(100_000) + LEAF)),
                arguments("500 levels in one tree", catBoost(chain(501))),
                arguments(
                        "10,000 features",
                        "{\"features_info\": {\"float_features\": [" + "{},".repeat(10_000) + "{}]}}"),
                arguments("50,000 bytes in one key", "{\"training\": {\"" + "k".repeat(50_001) + "\": 1}}"),
                arguments("16,000,000 bytes in one line or value", "{\"a\": \"" + "x".repeat(16_100_000) + "\"}"),
                arguments(
                        "10,000,000 bytes of different keys",
                        "{\"training\": {" + names.replace("<", "\"").replace("/>", "\": 1,")),
                arguments("10,000,000 bytes of different keys", "<PMML><Header>" + names + "</Header></PMML>"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("excesses")
    void aLimitIsNamed(String limit, String text) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(ModelFileException.class)
                .hasMessageContaining("more than " + limit);
    }

    @Test
    void theDeepestTreeIsRead() throws IOException {
        assertThat(read(catBoost(chain(500))).trees().get(0).tree().nodeCount()).isEqualTo(1001);
    }

    @Test
    void aFileTooLargeIsRefusedUnread() throws IOException {
        Path huge = folder.resolve("model.json");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(1_000_000_001);
        }
        assertThatThrownBy(() -> ModelFile.read(huge)).hasMessageContaining("more than 1,000,000,000 bytes");
    }

    private SourceModel read(String text) throws IOException {
        return ModelFile.read(Files.writeString(folder.resolve("model"), text));
    }

    private static String chain(int depth) {
        String split = "{\"split\": {\"split_type\": \"FloatFeature\", \"float_feature_index\": 0, \"border\": 1}";
        return (split + ", \"left\": " + LEAF + ", \"right\": ").repeat(depth) + LEAF + "}".repeat(depth);
    }

    private static String catBoost(String trees) {
        return """
                {"features_info": {"float_features": [{"feature_index": 0, "nan_value_treatment": "AsIs"}]},
                 "model_info": {"params": {"loss_function": {"type": "RMSE"}}},
                 "scale_and_bias": [1, [0]], "trees": [%s]}""".formatted(trees);
    }
}
