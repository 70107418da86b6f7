package dev.compileml4j.export.program;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.LiteralDecision;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles each export with its driver, and compares it with answers that do not come from our runtime. */
class ProgramConformanceIT {
    @TempDir
    Path folder;

    static Stream<Arguments> cases() throws IOException {
        return ConformanceCase.all().stream()
                .flatMap(sample -> Stream.of(Toolchain.values()).map(tools -> Arguments.of(tools, sample)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheConformanceAnswers(Toolchain tools, ConformanceCase sample) throws Exception {
        Artifact artifact = Artifact.load(sample.artifact());
        boolean explain = artifact.exactAttribution();
        String json = Files.readString(sample.artifact());
        List<double[]> edges = EdgeRows.of(json, 200, 1);
        List<double[]> rows = new ArrayList<>(sample.rows());
        rows.addAll(edges);
        List<String> expected = new ArrayList<>();
        sample.expected().forEach(payload -> expected.add(answer(payload, explain)));
        expected.addAll(literalAnswers(json, edges, explain));

        assertThat(tools.drive(source(artifact, tools, explain), rows, folder)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"C, 2000", "COBOL, 2000", "JAVA, 5000"})
    void holdsThousandsOfTrees(Toolchain tools, int trees) throws Exception {
        String json = RandomArtifact.ordinary(100, trees, 7).json();
        assertAgreesWithTheLiteralRuntime(tools, json, EdgeRows.of(json, 100, 2));
    }

    @ParameterizedTest
    @EnumSource
    void ordersEveryKindOfDouble(Toolchain tools) throws Exception {
        long[] bitPatterns = {0, 1, 0x7FEFFFFFFFFFFFFFL, 0x7FF0000000000000L, 0x7FF0000000000001L, 0x7FFFFFFFFFFFFFFFL};
        for (int seed = 0; seed < 3; seed++) {
            RandomArtifact random = new RandomArtifact(3, 150, 2 + seed / 2, 1_000_000_000_000L, true, seed);
            List<double[]> rows = new ArrayList<>(EdgeRows.of(random.json(), 500, seed));
            for (long bits : bitPatterns) {
                for (long sign : new long[] {0, Long.MIN_VALUE}) {
                    double[] row = new double[random.features()];
                    Arrays.fill(row, Double.longBitsToDouble(bits | sign));
                    rows.add(row);
                }
            }
            assertAgreesWithTheLiteralRuntime(tools, random.json(), rows);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theDriverReportsRejectedRowsAndStopsAtABadLine(Toolchain tools) throws Exception {
        String json = RandomArtifact.ordinary(2, 5, 3)
                .json()
                .replace("\"missing_policy\":\"baseline\"", "\"missing_policy\":\"reject\"");
        tools.build(source(Artifacts.seal(JsonReader.read(json)), tools, false), folder);
        String answer = literalAnswers(json, List.<double[]>of(new double[] {1, -1}), false)
                .get(0);

        assertThat(tools.run("3ff0000000000000 7ff8000000000000\n 3FF0000000000000  BFF0000000000000\r\n", folder))
                .isEqualTo(new Toolchain.Outcome(0, "rejected\n" + answer + "\n", ""));
        String one = "3ff0000000000000";
        for (String bad : List.of("", one, one + " 1.5", one + " " + one + "0", (one + " ").repeat(3))) {
            assertThat(tools.run(one + " bff0000000000000\n" + bad + "\n", folder))
                    .isEqualTo(BuiltKit.stopped(
                            tools, answer + "\n", "line 2: expected 2 values, each of 16 hex digits\n"));
        }
    }

    private void assertAgreesWithTheLiteralRuntime(Toolchain tools, String json, List<double[]> rows) throws Exception {
        Artifact artifact = Artifacts.seal(JsonReader.read(json));
        boolean explain = artifact.exactAttribution();
        assertThat(tools.drive(source(artifact, tools, explain), rows, folder))
                .isEqualTo(literalAnswers(json, rows, explain));
    }

    private static String source(Artifact artifact, Toolchain tools, boolean explain) {
        OptionalInt topK = explain ? OptionalInt.of(3) : OptionalInt.empty();
        String source = BuiltKit.export(artifact, tools, topK).withDriver().source();
        assertThat(source).contains(artifact.hash()).isASCII();
        return source;
    }

    private static String answer(JsonNode payload, boolean explain) {
        return Stream.concat(
                        Stream.of("raw_micro", "latent_int", "band_idx", "pd_ppm")
                                .map(payload::get),
                        explain ? payload.get("contributions").findValues("impact_int").stream() : Stream.empty())
                .map(JsonNode::asText)
                .collect(joining(" "));
    }

    private static List<String> literalAnswers(String json, List<double[]> rows, boolean explain) {
        LiteralRuntime literal = new LiteralRuntime(json);
        List<String> answers = new ArrayList<>();
        for (double[] row : rows) {
            LiteralDecision decision = literal.decidePerTree(row);
            answers.add(Stream.concat(
                            Stream.of(
                                    decision.rawMicro(), decision.latentInt(), decision.bandIndex(), decision.pdPpm()),
                            explain ? decision.impacts().stream() : Stream.empty())
                    .map(String::valueOf)
                    .collect(joining(" ")));
        }
        return answers;
    }
}
