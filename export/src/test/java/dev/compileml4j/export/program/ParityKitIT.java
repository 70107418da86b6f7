package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each kit as an institution would. The kits cover what the driver does not: encodings, labels and reasons. */
class ParityKitIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"C, retail_v2", "JAVA, com.example.Retail", "COBOL, RETAIL-SCORER-WITH-30-LETTERS1"})
    void awkwardTextAndEveryEncodingPass(Toolchain tools, String name) throws Exception {
        Artifact artifact = AwkwardArtifact.of(MissingPolicy.BASELINE);
        assertPasses(
                tools,
                ProgramExport.of(artifact, Language.valueOf(tools.name()))
                        .withName(name)
                        .withReasons(99));
        UnaryOperator<String> shown =
                text -> tools == Toolchain.COBOL ? KitValue.percentEncoded(text.getBytes(UTF_8)) : "[" + text + "]";
        assertThat(folder.resolve("actual.txt"))
                .content()
                .contains(
                        shown.apply("NEGATIVE_income */ #error /*"),
                        shown.apply("m\u00e9dium\n\"") + " 2",
                        "[*> 'R6' xxx")
                .contains("rejected 2C")
                .doesNotContain(shown.apply("cach\u00e9"));
    }

    @ParameterizedTest
    @EnumSource
    void theRejectPolicyRejectsEachGapAndUnseenCategory(Toolchain tools) throws Exception {
        Artifact artifact = AwkwardArtifact.of(MissingPolicy.REJECT, List.of("A", "B", "C", "D"));
        BuiltKit kit = BuiltKit.of(artifact, tools, OptionalInt.empty(), folder);
        assertThat(kit.assertPasses())
                .contains("rejected 1R", "rejected 2R", "rejected 3R", "rejected 4R", "rejected 5R")
                .contains("rejected 2L", "rejected 3L");
        ProgramContractIT.assertEveryHoldingAgrees(artifact, kit);
    }

    @ParameterizedTest
    @CsvSource({"C, 3", "JAVA, 3", "COBOL, 3", "C, 0", "COBOL, 0"})
    void tiedReasonsKeepTheirOrder(Toolchain tools, int topK) throws Exception {
        BuiltKit.of(conformance("ties-everywhere"), tools, OptionalInt.of(topK), folder)
                .assertPasses();
    }

    @Test
    void aComparisonThatIsWrongOnlyOnTheThresholdFails() throws Exception {
        save(ProgramExport.of(conformance("float32-inputs"), Language.C));
        Path source = folder.resolve("scorer.c");
        Files.writeString(source, Files.readString(source).replace("value <= BINS", "value < BINS"));

        Toolchain.Outcome outcome = Toolchain.C.shell("sh run.sh", folder);
        assertThat(outcome.exitCode()).isOne();
        assertThat(outcome.out()).contains("FAIL").doesNotContain("PASS");
    }

    /** Each decimal has a bin that holds its nearest double alone, so that an error of one place shows. */
    @Test
    void packedDecimalsOfEverySizeBecomeTheNearestDouble() throws Exception {
        Random random = new Random(3);
        List<Tree> stumps = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            long unscaled = random.nextLong() % 999_999_999_000_000_000L >> random.nextInt(60);
            double value = i < 30
                    ? Math.scalb(1.0, i - 8)
                    : Double.parseDouble(BigDecimal.valueOf(unscaled, 8).toString());
            stumps.addAll(List.of(stump(Math.nextDown(value)), stump(value)));
        }
        ArtifactContent one = Artifacts.content(conformance("one-feature"));
        Model model = new Model(1_000_000, 0, InputPrecision.FLOAT64, stumps, List.of());
        Artifact artifact = Artifacts.seal(new ArtifactContent(
                1000, model, one.calibration(), one.bands(), one.features(), Map.of(), 1, one.metadata()));
        assertPasses(Toolchain.COBOL, ProgramExport.of(artifact, Language.COBOL));
    }

    private static Tree stump(double threshold) {
        return new Tree(
                new int[] {0, Tree.LEAF, Tree.LEAF},
                new double[] {threshold, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, 1000});
    }

    private static Artifact conformance(String name) throws IOException {
        return Artifact.load(new ConformanceCase(name).artifact());
    }

    private void save(ProgramExport program) throws IOException {
        for (Map.Entry<String, String> file : program.parityKit().entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
    }

    private void assertPasses(Toolchain tools, ProgramExport program) throws Exception {
        assertThat(program.source()).isASCII();
        save(program);
        assertThat(tools.succeeding("sh run.sh", folder)).startsWith("PASS");
    }
}
