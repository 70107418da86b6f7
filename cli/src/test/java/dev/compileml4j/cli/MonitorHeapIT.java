package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.TestJson;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Monitoring keeps nothing for each row. */
class MonitorHeapIT {
    private static final int ROWS = 1_000_000;
    private static final int COLUMNS = 10;

    @TempDir
    Path folder;

    /** The smaller heap could not hold even 32 bytes of each row. */
    @ParameterizedTest
    @ValueSource(ints = {256, 32})
    @Timeout(300)
    void twoYearsOfAMillionRowsFitTheHeap(int megabytes) throws Exception {
        Path training = folder.resolve("training.csv");
        Path artifact = folder.resolve("decision.json");
        Path out = folder.resolve("drift.json");
        Path err = folder.resolve("err.txt");
        write(Files.newBufferedWriter(training), 2000, 1);
        Run.succeeding("compile", "--csv", training, "--y-col", "bad", "--ignore", "day,channel", "--out", artifact);
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx" + megabytes + "m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "monitor",
                artifact);
        String flags = "--current - --y-col bad --period-col day --segment-col channel --cutoff 500 --threads 2";
        Process process = new ProcessBuilder(Stream.concat(java, Stream.of(flags.split(" ", -1)))
                        .map(String::valueOf)
                        .toList())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            write(
                    new BufferedWriter(new OutputStreamWriter(process.getOutputStream(), StandardCharsets.UTF_8)),
                    ROWS,
                    2);
            assertThat(process.waitFor()).as(Files.readString(err)).isZero();
        } finally {
            process.destroyForcibly();
        }

        JsonNode drift = TestJson.parse(Files.readString(out));
        assertThat(drift.at("/current/rows").asInt()).isEqualTo(ROWS);
        assertThat(drift.get("periods"))
                .hasSize(24)
                .allMatch(period -> period.at("/gini/value").isNumber());
        assertThat(drift.get("period_segments")).hasSize(24 * 4);
    }

    private static void write(Writer table, int rows, long seed) throws IOException {
        Random random = new Random(seed);
        List<String> days = LocalDate.of(2023, 1, 1)
                .datesUntil(LocalDate.of(2025, 1, 1))
                .map(String::valueOf)
                .toList();
        try (table) {
            table.write(IntStream.range(0, COLUMNS)
                    .mapToObj(column -> "x" + column)
                    .collect(Collectors.joining(",", "", ",day,channel,bad\n")));
            for (int row = 0; row < rows; row++) {
                double logOdds = -6;
                for (int column = 0; column < COLUMNS; column++) {
                    int value = random.nextInt(100_000);
                    logOdds += value / 100_000.0;
                    table.write(value + ",");
                }
                boolean bad = random.nextDouble() < 1 / (1 + Math.exp(-logOdds));
                table.write(days.get(random.nextInt(days.size())) + ",c" + random.nextInt(4) + (bad ? ",1\n" : ",0\n"));
            }
        }
    }
}
