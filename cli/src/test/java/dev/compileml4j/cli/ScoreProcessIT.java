package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.RandomArtifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: its heap, its pipes and its death. The table arrives on standard input. */
@Timeout(180)
@EnabledOnOs({OS.LINUX, OS.MAC})
class ScoreProcessIT {
    private static final Path ARTIFACT = new ConformanceCase("one-feature").artifact();

    @TempDir
    Path folder;

    private static ProcessBuilder score(int heapMegabytes, Path artifact, Object... flags) {
        Stream<Object> command = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx" + heapMegabytes + "m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "score",
                artifact,
                "--csv",
                "-");
        return new ProcessBuilder(
                Stream.concat(command, Stream.of(flags)).map(String::valueOf).toList());
    }

    private static void feed(Process process, String text, int times) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        for (int i = 0; i < times; i++) {
            process.getOutputStream().write(bytes);
        }
        process.getOutputStream().flush();
    }

    private static String finish(Process process, int exitCode) throws Exception {
        process.getOutputStream().close();
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(errors).isEqualTo(exitCode);
        return errors;
    }

    @Test
    void memoryDoesNotGrowWithTheRows() throws Exception {
        Process process =
                score(32, ARTIFACT, "--out", "/dev/null", "--threads", 8).start();
        feed(process, "id,x00\n", 1);
        feed(process, "an identifier of some length,0.25\n".repeat(1_000), 1_500);
        assertThat(finish(process, 0)).contains("1,500,000 rows");
    }

    @Test
    void theLongestRowsFitTheStatedHeap() throws Exception {
        Process process = score(256, ARTIFACT, "--out", "/dev/null", "--keep", "id", "--threads", 32)
                .start();
        feed(process, "id,x00\n", 1);
        feed(process, "\u20ac".repeat(1_999_000) + ",0.25\n", 40);
        assertThat(finish(process, 0)).contains("40 rows");
    }

    @Test
    void theWidestArtifactFitsTheStatedHeap() throws Exception {
        Artifact wide = Artifacts.seal(
                JsonReader.read(RandomArtifact.ordinary(10_000, 50, 1).json()));
        wide.save(folder.resolve("wide.json"));
        Process process = score(256, folder.resolve("wide.json"), "--out", "/dev/null", "--contributions")
                .start();
        feed(process, String.join(",", wide.featureNames()) + "\n", 1);
        feed(process, "1,".repeat(9_999) + "1\n", 1_200);
        assertThat(finish(process, 0)).contains("1,200 rows");
    }

    /** A forced kill leaves no chance to remove the hidden partial file. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKillLeavesTheOldFile(boolean forced) throws Exception {
        Path out = Files.writeString(folder.resolve("out.csv"), "old");
        Process process = score(64, ARTIFACT, "--out", out).start();
        feed(process, "id,x00\n", 1);
        feed(process, "a,0.25\n".repeat(1_000), 200); // more than a pipe holds, so the run is under way
        assertThat(folder.toFile().list()).hasSize(2);
        assertThat(
                        forced
                                ? process.toHandle().destroyForcibly()
                                : process.toHandle().destroy())
                .isTrue();
        assertThat(process.waitFor()).isNotZero();
        assertThat(out).hasContent("old");
        assertThat(folder.toFile().list())
                .filteredOn(name -> !(forced && name.matches("\\.compileml-.*\\.partial")))
                .containsExactly("out.csv");
    }

    @Test
    void anArtifactPastItsLimitIsRefusedWithinTheStatedHeap() throws Exception {
        Path huge = Files.writeString(
                folder.resolve("huge.json"),
                IntStream.range(0, 810_000)
                        .mapToObj(i -> "{\"key " + i + "\":[1.5,1.5,1.5]}")
                        .collect(Collectors.joining(",", "[", "]")));
        assertThat(finish(score(256, huge).start(), 1)).contains("limit of 150 MB");
        assertThat(finish(score(16, huge).start(), 1))
                .contains("out of memory", "JAVA_OPTS=-Xmx")
                .hasLineCount(1);
    }

    @Test
    void aClosedPipeStopsItQuietly() throws Exception {
        Process process = score(64, ARTIFACT).start();
        process.getInputStream().close();
        feed(process, "id,x00\n" + "a,0.25\n".repeat(2_000), 1);
        assertThat(finish(process, 1)).isEmpty();
    }

    @Test
    void devStdoutAppendsToTheShellsFile() throws Exception {
        Path log = Files.writeString(folder.resolve("log"), "earlier\n");
        Process process = score(64, ARTIFACT, "--out", "/dev/stdout")
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        feed(process, "x00\n1\n", 1);
        finish(process, 0);
        assertThat(log).content().startsWith("earlier\nrow,band,").hasLineCount(3);
    }

    @Test
    void theFileBehindStandardInputIsAnInputToo() throws Exception {
        Path book = Files.writeString(folder.resolve("book.csv"), "x00\n1\n");
        Process process =
                score(64, ARTIFACT, "--out", book).redirectInput(book.toFile()).start();
        assertThat(finish(process, 1)).contains("same file");
        assertThat(book).hasContent("x00\n1\n");
    }
}
