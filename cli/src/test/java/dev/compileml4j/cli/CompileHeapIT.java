package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiling holds bins, and not the table's doubles. */
class CompileHeapIT {
    private static final int HEAP_MEGABYTES = 64;

    @TempDir
    Path folder;

    @Test
    void aTableOfMoreDoublesThanTheHeapHoldsGivesTheSameArtifact() throws Exception {
        int rows = 60_000;
        int columns = 150;
        assertThat((long) rows * columns * Double.BYTES).isGreaterThan((long) HEAP_MEGABYTES << 20);
        Path table = table(rows, columns);
        Path temporary = Files.createDirectory(folder.resolve("temporary"));

        compile(HEAP_MEGABYTES, temporary, table, "small.json", 3, 0);
        // With so much room, it needs no temporary file.
        compile(2048, folder.resolve("absent"), table, "large.json", 2, 0);

        Artifact small = Artifact.load(folder.resolve("small.json"));
        assertThat(small.hash())
                .isEqualTo(Artifact.load(folder.resolve("large.json")).hash());
        assertThat(Files.readAllLines(folder.resolve("small.json.rejects.csv")))
                .hasSize(2)
                .last()
                .asString()
                .contains(",?,");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aTableThatCannotFitIsRefusedAsItIsRead() throws Exception {
        String refusal = compile(HEAP_MEGABYTES, folder, table(400_000, 3), "never.json", 2, 1);

        assertThat(refusal)
                .contains("too many to train on in a heap of", "JAVA_OPTS=-Xmx1g")
                .doesNotContain("400,000");
    }

    /** No two numbers are alike, and none can be written in fewer than eight bytes. One cell is stray. */
    private Path table(int rows, int columns) throws IOException {
        Path file = folder.resolve("table.csv");
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int column = 0; column < columns; column++) {
                out.write("x" + column + ",");
            }
            out.write("bad\n");
            for (int row = 0; row < rows; row++) {
                long first = 0;
                for (int column = 0; column < columns; column++) {
                    long digits = random.nextLong(100_000_000_000_000L, 1_000_000_000_000_000L);
                    first = column == 0 ? digits : first;
                    out.write(row == 5 && column == 1 ? "?," : "0." + digits + ",");
                }
                out.write(random.nextDouble() < first / 3e15 ? "1\n" : "0\n");
            }
        }
        return file;
    }

    private String compile(int megabytes, Path temporary, Path table, String out, int threads, int exitCode)
            throws IOException, InterruptedException {
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx" + megabytes + "m",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "compile",
                "--data",
                table);
        String flags =
                "--y-col bad --depth 1 --threads " + threads + " --out " + out + " --rejects " + out + ".rejects.csv";
        Process process = new ProcessBuilder(Stream.concat(java, Stream.of(flags.split(" ", -1)))
                        .map(String::valueOf)
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(exitCode);
        return output;
    }
}
