package dev.compileml4j.compiler.importers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.compiler.importers.source.SourceModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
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
    /** For a longer search, pass -Dmutations=5000. */
    private static final int MUTATIONS = Integer.getInteger("mutations", 200);

    private static final int CUTS = 40;
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final List<String> ODD_NUMBERS = List.of(
            "0", "1", "-1", "-2", "7", "0.5", "2147483647", "-2147483648", "99999999999999999999", "1e999", "NaN", "");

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

    /** Damage can leave another valid model, so the promise is a usable model or a refusal, and nothing else. */
    @ParameterizedTest
    @MethodSource("models")
    void aMutatedFileIsReadOrRefusedButNeverCrashes(String name) throws IOException {
        String whole = Files.readString(ModelCase.named(name).file(), ISO_8859_1);
        List<MatchResult> numbers = NUMBER.matcher(whole).results().toList();
        Random random = new Random(name.hashCode());
        int refused = 0;
        for (int mutation = 0; mutation < MUTATIONS; mutation++) {
            byte[] damaged = mutate(whole, numbers, random).getBytes(ISO_8859_1);
            Optional<SourceModel> read = readOrRefuse(damaged);
            assertThatCode(() -> read.ifPresent(DamagedModelsTest::use))
                    .as("%s, mutation %d", name, mutation)
                    .doesNotThrowAnyException();
            refused += read.isEmpty() ? 1 : 0;
        }
        assertThat(refused).isGreaterThan(MUTATIONS / 10);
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
        Path file = Files.write(folder.resolve("damaged"), content);
        try {
            return Optional.of(ModelFile.read(file));
        } catch (CompileException refusal) {
            assertThat(refusal).hasMessageStartingWith(file + ": ").hasMessageNotContaining("java.");
            return Optional.empty();
        }
    }

    private static void use(SourceModel model) {
        double[] row = new double[model.features().size()];
        for (double value : new double[] {Double.NaN, 0, 1, -1e30, 1e30}) {
            Arrays.fill(row, value);
            assertThat(Double.isInfinite(model.prediction(row))).isFalse();
        }
        if (DirectModel.obstacle(model).isEmpty()) {
            assertThat(DirectModel.of(model).model().depth()).isEqualTo(model.depth());
        }
    }

    private static String mutate(String whole, List<MatchResult> numbers, Random random) {
        StringBuilder text = new StringBuilder(whole);
        int at = random.nextInt(whole.length());
        int to = Math.min(whole.length(), at + 1 + random.nextInt(30));
        switch (random.nextInt(numbers.isEmpty() ? 4 : 6)) {
            case 0 -> text.setCharAt(at, (char) random.nextInt(256));
            case 1 -> text.setCharAt(at, (char) (whole.charAt(at) ^ (1 << random.nextInt(8))));
            case 2 -> text.delete(at, to);
            case 3 -> text.insert(at, whole, at, to);
            default -> {
                MatchResult number = numbers.get(random.nextInt(numbers.size()));
                text.replace(number.start(), number.end(), ODD_NUMBERS.get(random.nextInt(ODD_NUMBERS.size())));
            }
        }
        return text.toString();
    }
}
