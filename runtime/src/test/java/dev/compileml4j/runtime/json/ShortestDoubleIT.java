package dev.compileml4j.runtime.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Prerequisite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against the {@code repr} of a real Python. */
class ShortestDoubleIT {
    @Test
    void agreesWithPython(@TempDir Path folder) throws IOException {
        List<Double> values = List.of(
                        new Random(1)
                                .longs(30_000)
                                .mapToDouble(Double::longBitsToDouble)
                                .filter(Double::isFinite),
                        IntStream.range(1, 3000).mapToDouble(Double::longBitsToDouble),
                        IntStream.range(-1074, 1024).mapToDouble(power -> Math.scalb(1.0, power)),
                        IntStream.range(-323, 309).mapToDouble(power -> Double.parseDouble("1e" + power)))
                .stream()
                .flatMap(DoubleStream::boxed)
                .toList();
        Path hex = Files.write(
                folder.resolve("hex.txt"),
                values.stream().map(Double::toHexString).toList());
        Process python;
        try {
            python = new ProcessBuilder(
                            "python3", "-c", "import sys\nfor line in sys.stdin: print(float.fromhex(line))")
                    .redirectInput(hex.toFile())
                    .start();
        } catch (IOException e) {
            Prerequisite.require(false, "python3");
            return;
        }
        assertThat(values.stream().map(ShortestDouble::toString).toList())
                .isEqualTo(python.inputReader(UTF_8).lines().toList());
    }
}
