package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An artifact that was compiled with the weights in w, and a fresh sample in which the bad rows are oversampled too. */
class RecordedWeightsTest {
    private static final Path ARTIFACT = Repository.fixture("faults/monitoring/weights/wt.json");
    private static final Path FRESH = Repository.fixture("faults/monitoring/weights/fresh.csv");

    @TempDir
    Path folder;

    @Test
    void aRecalibrationUsesThemUnlessToldNotTo() throws IOException {
        List<String> header = List.of(Files.readAllLines(FRESH).get(0).split(","));
        List<String[]> rows = Files.readAllLines(FRESH).stream()
                .skip(1)
                .map(line -> line.split(","))
                .toList();
        double[] weights = rows.stream()
                .mapToDouble(row -> Double.parseDouble(row[header.indexOf("w")]))
                .toArray();
        double[] outcomes = rows.stream()
                .mapToDouble(row -> Double.parseDouble(row[header.indexOf("bad")]))
                .toArray();
        double[] once = DoubleStream.generate(() -> 1).limit(rows.size()).toArray();

        assertThat(mean(outcomes, weights)).isLessThan(mean(outcomes, once) / 3);
        assertThat(mean(pdsAfter("--y-col", "bad"), weights)).isCloseTo(mean(outcomes, weights), within(0.002));
        assertThat(mean(pdsAfter("--y-col", "bad", "--unweighted"), once))
                .isCloseTo(mean(outcomes, once), within(0.002));
    }

    @Test
    void aTableWithoutThemGetsAWarning() throws IOException {
        Path bare = Files.writeString(
                folder.resolve("bare.csv"), Files.readString(FRESH).replaceFirst("\\bw\\b", "other"));
        assertThat(Run.succeeding(
                                "recalibrate",
                                ARTIFACT,
                                "--csv",
                                bare,
                                "--y-col",
                                "bad",
                                "--out",
                                folder.resolve("new.json"))
                        .err())
                .contains("has no column \"w\"", "--weight-col", "--unweighted");
    }

    private double[] pdsAfter(String... flags) {
        Path renewed = folder.resolve("renewed.json");
        Run.succeeding(
                Stream.concat(Stream.of("recalibrate", ARTIFACT, "--csv", FRESH, "--out", renewed), Stream.of(flags))
                        .toArray());
        return Run.succeeding("score", renewed, "--csv", FRESH, "--format", "jsonl", "--no-explain")
                .out()
                .lines()
                .mapToDouble(line -> TestJson.parse(line).get("pd").asDouble())
                .toArray();
    }

    private static double mean(double[] values, double[] weights) {
        return IntStream.range(0, values.length)
                        .mapToDouble(row -> values[row] * weights[row])
                        .sum()
                / DoubleStream.of(weights).sum();
    }
}
