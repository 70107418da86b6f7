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

/**
 * One row's contributions alone, by the runtime's tables and by the literal derivation. The random trees spread their
 * splits evenly over the features, which is the hardest case for merging them.
 */
@State(Scope.Thread)
public class Attribution {
    private static final int ROWS = 4096;
    private static final int TREES = 120;

    @Param({"8", "100", "1000"})
    int features = 8;

    private RowEngine engine;
    private RowScratch scratch;
    private LiteralRuntime literal;
    private double[][] rows;
    private long[] halfMicro;
    private int position;

    @Setup
    public void setUp() {
        String json = RandomArtifact.ordinary(features, TREES, 1).json();
        engine = new Engine(Artifacts.content(Artifacts.seal(JsonReader.read(json)))).rows();
        scratch = engine.newScratch();
        literal = new LiteralRuntime(json);
        halfMicro = new long[features];
        Random random = new Random(1);
        rows = Stream.generate(() -> DoubleStream.generate(random::nextGaussian)
                        .limit(features)
                        .toArray())
                .limit(ROWS)
                .toArray(double[][]::new);
        for (double[] row : rows) {
            long[] expected = new long[features];
            Workload.require(
                    engine.attribute(row, halfMicro, scratch) == literal.attributePerTree(row, expected)
                            && Arrays.equals(halfMicro, expected),
                    "a row differs from the literal derivation");
        }
    }

    private double[] nextRow() {
        position = (position + 1) % ROWS;
        return rows[position];
    }

    @Benchmark
    public long tables() {
        return engine.attribute(nextRow(), halfMicro, scratch);
    }

    @Benchmark
    public long literalPerTree() {
        Arrays.fill(halfMicro, 0);
        return literal.attributePerTree(nextRow(), halfMicro);
    }
}
