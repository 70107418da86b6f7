package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the command line's decisions, and the artifact's hash, with the slow literal runtime written in Python. */
final class Oracle {
    private static final int ROWS = 12;

    private Oracle() {}

    /** Takes the first rows of a plain comma-separated file, and its first rows with gaps. */
    static void assertAgrees(Path artifact, Path csv, Path scratch) throws IOException, InterruptedException {
        List<String> lines = Files.readAllLines(csv);
        List<String> sample = Stream.concat(
                        lines.stream().limit(1 + ROWS),
                        lines.stream().filter(line -> line.contains(",,")).limit(ROWS))
                .toList();
        Path raw = Files.write(scratch.resolve("raw.csv"), sample);
        Path decisions = scratch.resolve("decisions.jsonl");
        Run.succeeding("score", artifact, "--csv", raw, "--format", "jsonl", "--contributions", "--out", decisions);
        Path encoded = scratch.resolve("encoded.csv");
        Run.succeeding("encode", artifact, "--csv", raw, "--out", encoded);
        succeeding(List.of("python3", Repository.shared("tools/oracle.py"), artifact, encoded, decisions));
        assertThat(numbers(Files.readAllLines(encoded))).isEqualTo(numbers(encode(artifact, sample)));
    }

    /** Runs a program that must exit with 0, and returns all that it printed. */
    static String succeeding(List<Object> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        command.stream().map(String::valueOf).toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    /** Applies {@code features.meta} without the runtime's help. */
    private static List<String> encode(Path artifact, List<String> lines) throws IOException {
        JsonNode features = new ObjectMapper().readTree(artifact.toFile()).get("features");
        List<String> names = texts(features.get("names"));
        String[] header = lines.get(0).split(",", -1);
        List<String> encoded = new ArrayList<>(List.of(String.join(",", names)));
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",", -1);
            Map<String, String> row = new HashMap<>();
            for (int column = 0; column < header.length; column++) {
                row.put(header[column], cells[column]);
            }
            for (JsonNode input : features.get("meta")) {
                String cell = row.get(input.get("column").asText());
                row.put(input.path("missing_flag").asText(), cell.isEmpty() ? "1" : "0");
                if (input.has("categories") && !cell.isEmpty()) {
                    cell = String.valueOf(code(input, cell));
                }
                row.put(input.get("feature").asText(), cell);
            }
            encoded.add(names.stream().map(row::get).collect(Collectors.joining(",")));
        }
        return encoded;
    }

    private static int code(JsonNode input, String cell) {
        List<String> categories = texts(input.get("categories"));
        if (input.get("type").asText().equals("boolean")) {
            return categories.indexOf(String.valueOf(cell.matches("(?i)true|yes")));
        }
        return categories.indexOf(categories.contains(cell) ? cell : "null");
    }

    private static List<List<Double>> numbers(List<String> lines) {
        return lines.stream()
                .skip(1)
                .map(line -> Stream.of(line.split(",", -1))
                        .map(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
                        .toList())
                .toList();
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
