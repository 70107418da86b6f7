package dev.compileml4j.benchmarks.speed;

import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.engine.Engine;
import dev.compileml4j.runtime.engine.RowEngine;
import dev.compileml4j.runtime.engine.RowScratch;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One row's contributions alone, on random trees that spread their splits evenly over the features. */
@State(Scope.Thread)
public class Scaling {
    private static final int ROWS = 4096;

    /** Features by trees. */
    @Param({"8x120", "100x120", "23x120", "23x1200"})
    String shape = "8x120";

    private RowEngine engine;
    private RowScratch scratch;
    private double[][] rows;
    private long[] halfMicro;
    private int position;

    @Setup
    public void setUp() {
        int[] size =
                Arrays.stream(shape.split("x", -1)).mapToInt(Integer::parseInt).toArray();
        String json = RandomArtifact.ordinary(size[0], size[1], 1).json();
        engine = new Engine(Artifacts.content(Artifacts.seal(JsonReader.read(json)))).rows();
        scratch = engine.newScratch();
        halfMicro = new long[size[0]];
        Random random = new Random(1);
        rows = Stream.generate(() -> DoubleStream.generate(random::nextGaussian)
                        .limit(size[0])
                        .toArray())
                .limit(ROWS)
                .toArray(double[][]::new);
        LiteralRuntime literal = new LiteralRuntime(json);
        for (double[] row : rows) {
            engine.attribute(row, halfMicro, scratch);
            Workload.require(
                    Arrays.stream(halfMicro)
                            .boxed()
                            .toList()
                            .equals(literal.decidePerTree(row).halfMicro()),
                    "a row differs from the literal derivation");
        }
    }

    @Benchmark
    public long attribute() {
        position = (position + 1) % ROWS;
        return engine.attribute(rows[position], halfMicro, scratch);
    }
}
