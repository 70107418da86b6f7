package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exported C, Java and COBOL, built and run on the public data. */
class ExportProgramIT {
    @TempDir
    Path folder;

    /** The rows go through the kit's harness, so each program applies the encodings and ranks the reasons itself. */
    @ParameterizedTest
    @CsvSource({
        "german, 1000, --y-col default --bad-value 2",
        "taiwan, 30000, --y-col default_payment_next_month --ignore ID --categorical EDUCATION --special-values PAY_0=-2,PAY_2=-2"
    })
    void aCompiledModelAgreesWithScoreOnAllItsRows(String data, int rows, String options) throws Exception {
        Path csv = Repository.shared("data/" + data + ".csv");
        Path artifact = folder.resolve("decision.json");
        Run.succeeding(
                Stream.concat(Stream.of("compile", "--csv", csv, "--out", artifact), Stream.of(options.split(" ")))
                        .toArray());
        Path decisions = folder.resolve("decisions.jsonl");
        Run.succeeding("score", artifact, "--csv", csv, "--contributions", "--format", "jsonl", "--out", decisions);
        List<String> columns = Artifact.load(artifact).inputNames();
        List<String> expected;
        try (Stream<String> lines = Files.lines(decisions)) {
            expected = lines.map(TestJson::parse)
                    .map(payload -> answer(payload, columns))
                    .toList();
        }
        assertThat(expected).hasSize(rows);

        for (Toolchain tools : Toolchain.values()) {
            Path kit = folder.resolve(tools.target());
            Run.succeeding("export", artifact, "--target", tools.target(), "--explain", "--parity-kit", kit);
            Files.write(kit.resolve("records.txt"), records(artifact, csv), APPEND);
            Files.write(kit.resolve("expected.txt"), expected, APPEND);
            assertThat(tools.succeeding("sh run.sh", kit)).startsWith("PASS");
        }
    }

    @Test
    void aPolicyOfEachReferenceAgreesWithScore() throws Exception {
        Path csv = Repository.shared("data/german.csv");
        Path model = folder.resolve("model.json");
        Path artifact = folder.resolve("policy.json");
        Path decisions = folder.resolve("decisions.jsonl");
        Run.succeeding("compile", "--csv", csv, "--y-col", "default", "--bad-value", 2, "--out", model);
        List<String> columns = Artifact.load(model).inputNames();
        for (String reference : List.of("average", "cutoff", "best")) {
            Run.succeeding(Stream.concat(
                            Stream.of("policy", model, "--csv", csv, "--out", artifact, "--reference", reference),
                            Stream.of("--approval-rate 0.6 --refer-rate 0.1 --fifth-reason amount".split(" ")))
                    .toArray());
            Run.succeeding("score", artifact, "--csv", csv, "--contributions", "--format", "jsonl", "--out", decisions);
            List<JsonNode> payloads =
                    Files.readAllLines(decisions).stream().map(TestJson::parse).toList();
            List<String> expected = payloads.stream()
                    .map(payload -> answer(payload, columns) + actionAndNotice(payload))
                    .toList();
            Set<String> sentences = payloads.stream()
                    .flatMap(payload -> payload.path("notice").valueStream())
                    .map(ExportProgramIT::sentence)
                    .collect(toSet());
            assertThat(sentences).hasSizeGreaterThan(4);

            for (Toolchain tools : Toolchain.values()) {
                Path kit = folder.resolve(reference + "-" + tools.target());
                Run.succeeding("export", artifact, "--target", tools.target(), "--explain", "--parity-kit", kit);
                String searched = Files.readString(kit.resolve("expected.txt"));
                assertThat(sentences).allMatch(searched::contains, "is in the kit's own rows");
                Files.write(kit.resolve("records.txt"), records(artifact, csv), APPEND);
                Files.write(kit.resolve("expected.txt"), expected, APPEND);
                assertThat(tools.succeeding("sh run.sh", kit)).startsWith("PASS");
            }
        }
    }

    private static String actionAndNotice(JsonNode payload) {
        return payload.path("notice")
                .valueStream()
                .map(reason -> sentence(reason) + reason.get("impact_int"))
                .collect(joining("", " " + payload.get("action").asText(), ""));
    }

    private static String sentence(JsonNode reason) {
        return " [" + reason.get("code").asText() + "] ["
                + reason.get("message").asText() + "] ";
    }

    /** Neither file quotes a cell or leaves one empty. */
    private static List<String> records(Path artifact, Path csv) throws IOException {
        List<Input> inputs =
                Artifacts.content(Artifact.load(artifact)).features().inputs();
        List<String> lines = Files.readAllLines(csv);
        List<String> header = List.of(lines.get(0).split(",", -1));
        return lines.stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(cells -> inputs.stream()
                        .map(input -> field(input, cells[header.indexOf(input.column())]))
                        .collect(joining(" ", "R ", "")))
                .toList();
    }

    private static String field(Input input, String cell) {
        return input instanceof Input.TextCategory
                ? "=" + URLEncoder.encode(cell, UTF_8)
                : HexFormat.of().toHexDigits(Double.doubleToLongBits(Double.parseDouble(cell)));
    }

    private static String answer(JsonNode payload, List<String> columns) {
        return Stream.concat(
                                Stream.of("raw_micro", "latent_int", "band_idx", "pd_ppm")
                                        .map(payload::get),
                                payload.get("contributions").findValues("impact_int").stream())
                        .map(JsonNode::asText)
                        .collect(joining(" "))
                + " [" + payload.get("band").asText() + "] "
                + payload.path("unseen_categories").size()
                + findings(payload, columns)
                + reasons(" adverse", payload.get("reasons_negative"))
                + reasons(" favorable", payload.get("reasons_positive"));
    }

    private static String findings(JsonNode payload, List<String> columns) {
        SortedMap<Integer, String> found = new TreeMap<>();
        Map.of("missing_inputs", "M", "unseen_categories", "U", "out_of_range", "O")
                .forEach((list, letter) ->
                        payload.path(list).forEach(column -> found.put(columns.indexOf(column.asText()) + 1, letter)));
        return found.entrySet().stream()
                .map(finding -> " " + finding.getKey() + finding.getValue())
                .collect(joining());
    }

    private static String reasons(String side, JsonNode reasons) {
        return reasons.valueStream()
                .map(reason -> " [" + reason.get("code").asText() + "] " + reason.get("impact_int"))
                .collect(joining("", side, ""));
    }
}
