package dev.compileml4j.benchmarks.speed;

import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.testkit.LiteralDecision;
import java.io.IOException;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The public API, and the literal derivation, with the Taiwan rows in rotation. */
@State(Scope.Thread)
public class Decisions {
    @Param({Workload.PEER, Workload.COMPILED})
    String model = Workload.PEER;

    private Workload work;
    private double[][] fractions;
    private Batch batch;
    private int position;

    @Setup
    public void setUp() throws IOException {
        work = new Workload(model);
        fractions = Arrays.stream(work.columns)
                .map(column -> Arrays.stream(column).map(value -> value + 0.01).toArray())
                .toArray(double[][]::new);
        batch = work.decider.newBatch(Workload.BATCH_ROWS);
    }

    private int advance(int rows) {
        position = position + rows < Workload.ROWS ? position + rows : 0;
        return position;
    }

    @Benchmark
    @OperationsPerInvocation(Workload.BATCH_ROWS)
    public Batch batchScore() {
        batch.score(work.columns, advance(Workload.BATCH_ROWS), Workload.BATCH_ROWS);
        return batch;
    }

    /** The Taiwan values are whole numbers, which a batch searches fastest. Here each has 0.01 added. */
    @Benchmark
    @OperationsPerInvocation(Workload.BATCH_ROWS)
    public Batch batchScoreOfFractions() {
        batch.score(fractions, advance(Workload.BATCH_ROWS), Workload.BATCH_ROWS);
        return batch;
    }

    @Benchmark
    @OperationsPerInvocation(Workload.BATCH_ROWS)
    public Batch batchDecide() {
        batch.decide(work.columns, advance(Workload.BATCH_ROWS), Workload.BATCH_ROWS);
        return batch;
    }

    @Benchmark
    public Score oneScore() {
        return work.decider.score(work.rows[advance(1)]);
    }

    @Benchmark
    public Decision oneDecision() {
        return work.decider.decide(work.rows[advance(1)]);
    }

    @Benchmark
    public LiteralDecision oneLiteralDecision() {
        return work.literal.decidePerTree(work.rows[advance(1)]);
    }
}
