package dev.compileml4j.compiler.importers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.compiler.importers.source.SourceModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(300)
class DamagedModelsTest {
    private static final int CUTS = 40;

    @TempDir
    Path folder;

    /** Every format, and every reader within a format. */
    static Stream<String> models() {
        return Stream.of(
                "xgb2_reg_d2",
                "xgb3_categorical",
                "xgb2_dart",
                "xgb2_forest_ubj",
                "lgb_reg_d2",
                "lgb_number_labels",
                "lgb_categorical_text",
                "cat_reg_d2",
                "cat_depthwise",
                "onnx_lgb_binary",
                "onnx_named_inputs",
                "onnx_branch_modes",
                "onnx_ensemble_v5",
                "pmml_xgb_categorical",
                "pmml_lgb_binary",
                "pmml_skl_tree");
    }

    @ParameterizedTest
    @MethodSource("models")
    void aFileCutShortIsRefused(String name) throws IOException {
        byte[] whole = Files.readAllBytes(ModelCase.named(name).file());
        String text = new String(whole, ISO_8859_1);
        int end = name.startsWith("onnx") ? whole.length : text.stripTrailing().length();
        IntStream lengths =
                IntStream.concat(IntStream.range(0, CUTS).map(cut -> end * cut / CUTS), IntStream.of(1, end - 1));
        for (int length : lengths.toArray()) {
            assertThat(readOrRefuse(Arrays.copyOf(whole, length)))
                    .as("cut at %d of %d", length, whole.length)
                    .isEmpty();
        }
    }

    /** That is also how LightGBM's own command line ends a file, so it cannot be refused. */
    @Test
    void aLightGbmFileWithoutItsLineOfLabelsIsReported() throws IOException {
        Path file = ModelCase.named("lgb_number_labels").file();
        String whole = Files.readString(file, ISO_8859_1);
        byte[] cut = whole.substring(0, whole.indexOf("pandas_categorical")).getBytes(ISO_8859_1);
        assertThat(readOrRefuse(cut).orElseThrow().notes()).anyMatch(note -> note.contains("cut short"));
        assertThat(ModelFile.read(file).notes()).isEmpty();
    }

    @Test
    void xmlIsReadInTheEncodingThatItDeclares() throws IOException {
        String pmml = Files.readString(ModelCase.named("pmml_skl_tree").file()).replace("income", "revenu_imposé");
        for (byte[] sound : List.of(
                ("\uFEFF" + pmml).getBytes(UTF_8),
                pmml.replace("UTF-8", "ISO-8859-1").getBytes(ISO_8859_1))) {
            assertThat(readOrRefuse(sound).orElseThrow().features())
                    .anyMatch(input -> input.name().equals("revenu_imposé"));
        }
        Path mislabelled = Files.writeString(folder.resolve("model.pmml"), pmml, ISO_8859_1);
        assertThatThrownBy(() -> ModelFile.read(mislabelled)).hasMessageContaining("not UTF-8");
    }

    @ParameterizedTest
    @CsvSource({
        "'<!DOCTYPE PMML [<!ENTITY name SYSTEM \"%s\">]>', &name;",
        "'<!DOCTYPE PMML [<!ENTITY %% part SYSTEM \"%s\"> %%part;]>', ''",
        "'<!DOCTYPE PMML SYSTEM \"%s\">', ''",
        "'<!DOCTYPE PMML [<!ENTITY name \"inline\">]>', &name;"
    })
    void xmlThatDeclaresEntitiesIsRefusedUnread(String doctype, String use) throws IOException {
        // It is no valid XML, so a parser that opened it would fail in another way.
        Path other = Files.writeString(folder.resolve("other.txt"), "<<private text");
        String pmml = Files.readString(ModelCase.named("pmml_skl_tree").file())
                .replace("<PMML ", doctype.formatted(other.toUri()) + "<PMML ")
                .replace("<Timestamp>", "<Timestamp>" + use);
        Path file = Files.writeString(folder.resolve("model.pmml"), pmml);
        assertThatThrownBy(() -> ModelFile.read(file))
                .isInstanceOf(CompileException.class)
                .hasMessageContaining("has a DOCTYPE")
                .hasMessageNotContaining("private text");
    }

    @Test
    void aPickleGetsTheLineThatSavesItReadably() throws IOException {
        Path file = Files.write(folder.resolve("model.pkl"), new byte[] {(byte) 0x80, 4, (byte) 0x95, 0, 0});
        assertThatThrownBy(() -> ModelFile.read(file))
                .hasMessageContainingAll("pickle", "model.save_model(\"model.json\")", "skl2onnx");
    }

    @Test
    void endlessNestingIsRefused() throws IOException {
        for (String text : List.of(
                "{\"learner\":" + "[".repeat(100_000),
                "{i\1a" + "[".repeat(100_000),
                "<PMML>" + "<a>".repeat(100_000))) {
            assertThat(readOrRefuse(text.getBytes(ISO_8859_1))).isEmpty();
        }
    }

    private Optional<SourceModel> readOrRefuse(byte[] content) throws IOException {
        return readOrRefuse(folder, content);
    }

    static Optional<SourceModel> readOrRefuse(Path folder, byte[] content) throws IOException {
        Path file = Files.write(folder.resolve("damaged"), content);
        try {
            return Optional.of(ModelFile.read(file));
        } catch (CompileException refusal) {
            assertThat(refusal).hasMessageStartingWith(file + ": ").hasMessageNotContaining("java.");
            return Optional.empty();
        }
    }
}
