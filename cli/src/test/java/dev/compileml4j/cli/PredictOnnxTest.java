package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Graphs as converters write them, against the source library's own predictions. */
class PredictOnnxTest {
    private static final Path SAVED = Repository.fixture("faults/models");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"cat_bin_avg_onnx", "onnx_lgb_nozipmap", "onnx_lgb_rf"})
    void predictsAsTheLibraryDid(String name) throws IOException {
        Path saved = SAVED.resolve(name);

        Run run = Run.succeeding("predict", "--model", saved.resolve("model.onnx"), "--csv", saved.resolve("rows.csv"));

        List<String> expected = Files.readAllLines(saved.resolve("expected.csv"));
        List<String> given = run.out().lines().toList();
        assertThat(given).hasSameSizeAs(expected);
        for (int line = 1; line < given.size(); line++) {
            assertThat(Double.parseDouble(given.get(line).split(",", -1)[1]))
                    .isCloseTo(Double.parseDouble(expected.get(line)), within(2e-6));
        }
        assertThat(run.err().contains("ONNX Runtime gives other")).isEqualTo(name.startsWith("cat"));
    }

    @Test
    void anyOtherArithmeticOnTheScoresIsRefused() throws IOException {
        assertThat(refusal("onnx_lgb_rf", last -> last.setOpType("Add"))).contains("'Add' node changes");
        assertThat(refusal(
                        "onnx_lgb_rf",
                        last -> last.setInput(1, last.getInput(0)).setInput(0, "denominator")))
                .contains("'Div' node changes");
        assertThat(refusal("onnx_lgb_nozipmap", last -> last.setInput(1, last.getInput(0))))
                .contains("'Mul' node changes");
    }

    private String refusal(String name, Consumer<NodeProto.Builder> edit) throws IOException {
        ModelProto.Builder model =
                ModelProto.parseFrom(Files.readAllBytes(SAVED.resolve(name + "/model.onnx"))).toBuilder();
        edit.accept(model.getGraphBuilder().getNodeBuilder(model.getGraph().getNodeCount() - 1));
        Path edited = Files.write(folder.resolve("model.onnx"), model.build().toByteArray());
        return Run.failing(1, "predict", "--model", edited, "--csv", SAVED.resolve(name + "/rows.csv"));
    }
}
