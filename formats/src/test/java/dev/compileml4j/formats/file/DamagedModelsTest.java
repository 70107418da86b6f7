package dev.compileml4j.formats.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.SourceModel;
import java.io.IOException;
import java.nio.charset.Charset;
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
import org.junit.jupiter.params.provider.ValueSource;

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
                "ebm_edited",
                "onnx_lgb_binary",
                "onnx_named_inputs",
                "onnx_branch_modes",
                "onnx_ensemble_v5",
                "pmml_xgb_categorical",
                "pmml_lgb_binary",
                "pmml_skl_logistic",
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

    @ParameterizedTest
    @CsvSource({
        "UTF-8, UTF-8, true",
        "utf8, UTF-8, false",
        "ISO-8859-1, ISO-8859-1, false",
        "windows-1252, windows-1252, false",
        "UTF-16, UTF-16LE, true",
        "UTF-16, UTF-16BE, true",
        "UTF-16LE, UTF-16LE, false",
        "UTF-16BE, UTF-16BE, false"
    })
    void xmlIsReadInTheEncodingThatItDeclares(String declared, Charset actual, boolean marked) throws IOException {
        byte[] sound = ((marked ? "\uFEFF" : "") + pmml(declared, "revenu_imposé")).getBytes(actual);
        assertThat(ModelFile.read(Files.write(folder.resolve("model.pmml"), sound))
                        .features())
                .anyMatch(input -> input.name().equals("revenu_imposé"));
    }

    /** The byte 0x81 is a character in none of these. */
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "utf8", "US-ASCII", "windows-1252", "Shift_JIS", "no-such-encoding"})
    void xmlWithAByteOutsideItsEncodingIsRefused(String declared) throws IOException {
        Path file = Files.writeString(folder.resolve("model.pmml"), pmml(declared, "in\u0081 come"), ISO_8859_1);
        assertThatThrownBy(() -> ModelFile.read(file))
                .isInstanceOf(ModelFileException.class)
                .hasMessageContainingAll("encoding", "Save it as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xgb2_reg_d2", "lgb_reg_d2"})
    void otherTextInUtf16IsToldSo(String name) throws IOException {
        String text = "\uFEFF" + Files.readString(ModelCase.named(name).file());
        Path file = Files.writeString(folder.resolve("model"), text, UTF_16LE);
        assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContainingAll("UTF-16", "Save it as UTF-8");
    }

    private static String pmml(String encoding, String nameOfIncome) throws IOException {
        return Files.readString(ModelCase.named("pmml_skl_tree").file())
                .replace("UTF-8", encoding)
                .replace("income", nameOfIncome);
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
                .isInstanceOf(ModelFileException.class)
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
        } catch (ModelFileException refusal) {
            assertThat(refusal.problems().get(0).file()).hasValue(file.toString());
            assertThat(refusal).hasMessageNotContaining("java.");
            return Optional.empty();
        }
    }
}
