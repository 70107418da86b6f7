package dev.compileml4j.benchmarks.speed;

import dev.compileml4j.compiler.PolicyMaker;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.testkit.LiteralNotices;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What notices add to an explained batch of the Taiwan rows. */
@State(Scope.Thread)
public class NoticeCost {
    private static final String NO_POLICY = "none";

    @Param({Workload.PEER, Workload.COMPILED})
    String model = Workload.PEER;

    @Param({NO_POLICY, "0.8", "0.5", "0.1"})
    String approvalRate = NO_POLICY;

    private Workload work;
    private Batch batch;
    private int position;

    @Setup
    public void setUp() throws IOException {
        work = new Workload(model);
        Decider decider = approvalRate.equals(NO_POLICY) ? work.decider : withPolicy();
        batch = decider.newBatch(Workload.BATCH_ROWS);
    }

    /** Every row's notice is first checked against the literal definition. */
    private Decider withPolicy() {
        Artifact artifact = PolicyMaker.builder()
                .approvalRate(Double.parseDouble(approvalRate))
                .build()
                .addTo(work.decider.artifact(), TableSource.of(Workload.TAIWAN))
                .artifact();
        Decider decider = Decider.of(artifact);
        LiteralNotices literal = new LiteralNotices(artifact.toJson());
        Batch all = decider.newBatch(Workload.ROWS);
        all.decide(work.columns, 0, Workload.ROWS);
        for (int row = 0; row < Workload.ROWS; row++) {
            List<LiteralNotices.Line> notice = all.toNotice(row).stream()
                    .map(reason -> new LiteralNotices.Line(
                            reason.code(),
                            reason.message(),
                            reason.column().orElse(""),
                            reason.impactHalfMicro(),
                            reason.impactInt()))
                    .toList();
            Workload.require(
                    notice.equals(literal.decide(work.rows[row]).notice()), "the notice of row " + row + " is wrong");
        }
        return decider;
    }

    @Benchmark
    @OperationsPerInvocation(Workload.BATCH_ROWS)
    public Batch batchDecide() {
        position = (position + Workload.BATCH_ROWS) % Workload.ROWS;
        batch.decide(work.columns, position, Workload.BATCH_ROWS);
        return batch;
    }
}
