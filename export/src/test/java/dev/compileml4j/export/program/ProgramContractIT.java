package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.Toolchain;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** One record gets the runtime's decision or a refusal, however a caller of C, Java or COBOL holds it. */
class ProgramContractIT {
    private static final Artifact ARTIFACT = ContractArtifact.of(MissingPolicy.BASELINE);
    private static final List<String> ORDINARY = List.of("22.2", "Hu\u1ebf", "own", "X", "t", "36", "1", "0.19");
    private static final int CITY = 1;
    private static final int HOME = 2;
    private static final int COBOL_LABEL_BYTES = 256;

    private static final Map<Toolchain, BuiltKit> KITS = new HashMap<>();

    @TempDir
    static Path shared;

    @TempDir
    Path folder;

    private static BuiltKit kit(Toolchain tools) throws Exception {
        if (!KITS.containsKey(tools)) {
            KITS.put(tools, BuiltKit.of(ARTIFACT, tools, OptionalInt.of(2), shared.resolve(tools.name())));
        }
        return KITS.get(tools);
    }

    /** The expected answer is always the runtime's to the record as plain text. */
    static void assertEveryHoldingAgrees(Artifact artifact, BuiltKit kit) throws Exception {
        ArtifactContent content = Artifacts.content(artifact);
        List<Input> inputs = content.features().inputs();
        Language language = Language.valueOf(kit.tools().name());
        RandomRecords records = new RandomRecords(content, 1);
        RandomRecords choices = new RandomRecords(content, 2);
        List<String> lines = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int record = 0; record < 300; record++) {
            List<String> cells = records.next();
            String answer =
                    kit.runtime().toRecord(cells.stream().map(KitValue::text).toList());
            List<List<KitValue>> ways = IntStream.range(0, cells.size())
                    .mapToObj(i -> records.holdings(inputs.get(i), cells.get(i), language))
                    .toList();
            for (int again = 0; again < 6; again++) {
                lines.add(ProgramParityKit.line(
                        "R", ways.stream().map(choices::pick).toList()));
                expected.add(answer);
            }
        }
        assertThat(expected.stream().filter(answer -> !answer.startsWith("rejected")))
                .hasSizeGreaterThan(300);
        kit.assertAnswers(lines, expected);
    }

    @ParameterizedTest
    @EnumSource
    void everyWayOfHoldingARecordGetsItsDecision(Toolchain tools) throws Exception {
        assertEveryHoldingAgrees(ARTIFACT, kit(tools));
    }

    @ParameterizedTest
    @EnumSource
    void theKitHasEveryFindingAndPasses(Toolchain tools) throws Exception {
        assertThat(String.join(" \n", kit(tools).assertPasses()))
                .contains(" 1M ", " 1O ", " 2U ", " 3U ", " 6U ", " 7O ")
                .contains("rejected 3C", "rejected 4C", "rejected 5B", "rejected 7N", "rejected 2 ", "rejected 4 ");
    }

    @ParameterizedTest
    @EnumSource
    void theRejectPolicyHoldsInEveryForm(Toolchain tools) throws Exception {
        Artifact artifact = ContractArtifact.of(MissingPolicy.REJECT);
        BuiltKit kit = BuiltKit.of(artifact, tools, OptionalInt.empty(), folder);
        assertThat(kit.assertPasses()).contains("rejected 1R", "rejected 3L", "rejected 6L", "rejected 12");
        assertEveryHoldingAgrees(artifact, kit);
    }

    @ParameterizedTest
    @EnumSource
    void onlyTheRequiredColumnsRefuseAGap(Toolchain tools) throws Exception {
        Artifact artifact = ContractArtifact.withRequiredColumns();
        BuiltKit kit = BuiltKit.of(artifact, tools, OptionalInt.empty(), folder);
        List<String> answers = kit.assertPasses();
        assertThat(answers)
                .contains("rejected 1R", "rejected 3R", "rejected 4R", "rejected 1", "rejected 5", "rejected 6");
        assertThat(String.join(" \n", answers))
                .contains(" 2M ", " 3U ", " 4U ")
                .doesNotContain("2R", "1M", "3M", "4M", "3L", "4L");
        assertEveryHoldingAgrees(artifact, kit);
    }

    @ParameterizedTest
    @EnumSource
    void strayTextIsReadAsTheRuntimeReadsIt(Toolchain tools) throws Exception {
        RandomRecords records = new RandomRecords(Artifacts.content(ARTIFACT), 3);
        List<List<KitValue>> given = IntStream.range(0, 4000)
                .mapToObj(i -> ordinaryWith(1 + i % 4, KitValue.text(records.stray())))
                .toList();
        assertAgree(kit(tools), given);
    }

    /** Floats beside each constant, and of every exponent. */
    @ParameterizedTest
    @EnumSource
    void aFloatMeansItsShortestDecimal(Toolchain tools) throws Exception {
        List<Float> floats = new ArrayList<>(List.of(Float.NEGATIVE_INFINITY, Float.MAX_VALUE, Float.MIN_VALUE, -0f));
        Stream.concat(ContractArtifact.THRESHOLDS.stream(), Stream.of(99.9, -8.1, 70.3))
                .map(Double::floatValue)
                .forEach(near -> floats.addAll(List.of(Math.nextDown(near), near, Math.nextUp(near))));
        new Random(4).ints(500).forEach(bits -> floats.add(Float.intBitsToFloat(bits)));
        assertAgree(
                kit(tools),
                floats.stream()
                        .map(value -> ordinaryWith(0, KitValue.single(value)))
                        .toList());

        List<String> answers = kit(tools)
                .answers(Stream.of(KitValue.single(22.2f), KitValue.number(22.2), KitValue.number(22.2f))
                        .map(rate -> ProgramParityKit.line("R", ordinaryWith(0, rate)))
                        .toList());
        assertThat(answers.get(0)).isEqualTo(answers.get(1)).isNotEqualTo(answers.get(2));
    }

    @ParameterizedTest
    @EnumSource
    void featuresAreCheckedAsTheRuntimeChecksThem(Toolchain tools) throws Exception {
        BuiltKit kit = kit(tools);
        RandomRecords records = new RandomRecords(Artifacts.content(ARTIFACT), 5);
        List<Double> values = List.of(
                Double.NaN, -9.0, -1.0, -0.0, 0.0, 1e-300, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 12.0, 13.0, 99.9, 1e300);
        double[] sound = kit.runtime().decider().encode(kit.runtime().row(ordinaryWith(0, KitValue.number(5))));
        List<String> lines = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        Random random = new Random(6);
        for (int row = 0; row < 2000; row++) {
            double[] features = sound.clone();
            int first = random.nextInt(features.length - 1);
            features[first] = records.pick(values);
            features[first + 1] = random.nextBoolean() ? random.nextInt(2) : features[first + 1];
            lines.add(ProgramParityKit.line(
                    "F", Arrays.stream(features).mapToObj(KitValue::number).toList()));
            expected.add(kit.runtime().toFeatures(features));
        }
        assertThat(expected.stream().filter(answer -> answer.startsWith("rejected")))
                .hasSizeBetween(500, 1500);
        kit.assertAnswers(lines, expected);
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "COBOL"})
    void bytesAreRefusedUnlessTheyAreUtf8(Toolchain tools) throws Exception {
        byte[] edges = HexFormat.of().parseHex("20617f808f909fa0bfc0c1c2dfe0e1ecedeeeff0f1f4f5ff");
        Random random = new Random(7);
        List<String> lines = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < 6000; row++) {
            byte[] label = new byte[random.nextInt(1, 5)];
            for (int i = 0; i < label.length; i++) {
                label[i] = edges[random.nextInt(i == 0 || row % 2 == 0 ? edges.length : 10)];
            }
            lines.add(ProgramParityKit.line("R", ordinaryWith(CITY, new KitValue(KitValue.spelling(label), null))));
            try {
                String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(label)).toString();
                expected.add(kit(tools).runtime().toRecord(ordinaryWith(CITY, KitValue.text(text))));
            } catch (CharacterCodingException notUtf8) {
                expected.add("rejected 2X");
            }
        }
        kit(tools).assertAnswers(lines, expected);
    }

    /** The harness cuts a label to its field, as MOVE does. */
    @Test
    void aLabelThatCobolMayHaveCutIsRefusedUnlessItCannotBeKnown() throws Exception {
        BuiltKit kit = kit(Toolchain.COBOL);
        List<String> doubtful = List.of(
                " ".repeat(COBOL_LABEL_BYTES - 3) + "own house",
                " ".repeat(COBOL_LABEL_BYTES - 4) + "own house",
                "own" + "\u00a0".repeat(COBOL_LABEL_BYTES / 2) + "x",
                "2." + "0".repeat(COBOL_LABEL_BYTES) + "5",
                "own\0\0");
        assertThat(kit.answers(doubtful.stream()
                        .map(label -> ProgramParityKit.line("R", ordinaryWith(HOME, KitValue.text(label))))
                        .toList()))
                .containsOnly("rejected 3X");
        assertAgree(
                kit, List.of(ordinaryWith(HOME, KitValue.text("own house with a garden" + " and a pond".repeat(30)))));
    }

    @ParameterizedTest
    @CsvSource({"C, 0", "JAVA, 0", "COBOL, 0", "C, 2000", "JAVA, 2000", "COBOL, 2000"})
    void anArtifactMayHaveNoInputsOrThousandsOfLabels(Toolchain tools, int labels) throws Exception {
        Artifact artifact = labels == 0 ? ContractArtifact.withoutInputs() : ContractArtifact.withLabels(labels);
        assertThat(BuiltKit.of(artifact, tools, OptionalInt.of(3), folder).assertPasses())
                .hasSizeGreaterThan(labels + 1);
    }

    @ParameterizedTest
    @EnumSource
    void theHarnessNeverGuessesWhatALineIs(Toolchain tools) throws Exception {
        String features = (" " + KitValue.number(0).spelling()).repeat(12);
        for (String line : List.of(features, "R" + features, "F" + features.substring(4 * 17))) {
            assertThat(tools.run("ParityHarness", line + "\n", kit(tools).folder()))
                    .isEqualTo(BuiltKit.stopped(tools, "", "line 1: expected R and 8 values, or F and 12\n"));
        }
    }

    private static void assertAgree(BuiltKit kit, List<List<KitValue>> records) throws Exception {
        kit.assertAnswers(
                records.stream()
                        .map(record -> ProgramParityKit.line("R", record))
                        .toList(),
                records.stream().map(kit.runtime()::toRecord).toList());
    }

    private static List<KitValue> ordinaryWith(int column, KitValue value) {
        List<KitValue> record = new ArrayList<>();
        ORDINARY.forEach(cell -> record.add(
                Character.isDigit(cell.charAt(0)) ? KitValue.number(Double.parseDouble(cell)) : KitValue.text(cell)));
        record.set(column, value);
        return record;
    }
}
