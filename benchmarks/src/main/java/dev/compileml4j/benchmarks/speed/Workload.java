package dev.compileml4j.benchmarks.speed;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Contribution;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.testkit.LiteralDecision;
import dev.compileml4j.testkit.LiteralRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An artifact and the Taiwan rows. */
final class Workload {
    static final String PEER = "taiwan-120";
    static final String COMPILED = "default-compiled";
    static final Path TAIWAN = Path.of("../shared/data/taiwan.csv");
    static final int ROWS = 30_000;
    static final int BATCH_ROWS = 2_000;

    private static final Path COMPILED_FILE = Path.of("benchmarks/target/taiwan-default.json");

    final Decider decider;
    final LiteralRuntime literal;
    final double[][] rows;
    final double[][] columns;

    Workload(String model) throws IOException {
        decider = Decider.load(model.equals(PEER) ? Path.of("../shared/peer/taiwan-120.json") : COMPILED_FILE);
        literal = new LiteralRuntime(decider.artifact().toJson());
        rows = readRows(decider);
        columns = IntStream.range(0, rows[0].length)
                .mapToObj(j -> Arrays.stream(rows).mapToDouble(row -> row[j]).toArray())
                .toArray(double[][]::new);
    }

    /** Compiles the Taiwan data with default options, for the forked benchmarks to load. */
    static void compileDefault() throws IOException {
        CompileOptions options = CompileOptions.builder()
                .outcomeColumn("default_payment_next_month")
                .ignore(List.of("ID"))
                .build();
        ArtifactCompiler.compile(TableSource.of(TAIWAN), options).artifact().save(COMPILED_FILE);
    }

    private static double[][] readRows(Decider decider) {
        int features = decider.artifact().featureNames().size();
        List<double[]> rows = new ArrayList<>();
        try (ScoredTable table = ScoredTable.open(decider, TableSource.of(TAIWAN), 1)) {
            table.forEach(
                    ScanDepth.PARSE,
                    block -> IntStream.range(0, block.size())
                            .forEach(row -> rows.add(IntStream.range(0, features)
                                    .mapToDouble(j -> block.feature(row, j))
                                    .toArray())));
        }
        require(rows.size() == ROWS, TAIWAN + " should have " + ROWS + " rows");
        return rows.toArray(double[][]::new);
    }

    /** Every row's decision, alone and in both kinds of batch, against the literal derivation. */
    void check() {
        Batch explained = decider.newBatch(ROWS);
        Batch scored = decider.newBatch(ROWS);
        explained.decide(columns, 0, ROWS);
        scored.score(columns, 0, ROWS);
        for (int r = 0; r < ROWS; r++) {
            LiteralDecision expected = literal.decidePerTree(rows[r]);
            Decision decision = decider.decide(rows[r]);
            require(
                    agrees(decision, expected)
                            && explained.toDecision(r).equals(decision)
                            && scored.toScore(r).equals(decision.score()),
                    "row " + r + " differs from the literal derivation");
        }
    }

    private boolean agrees(Decision decision, LiteralDecision expected) {
        List<Contribution> contributions = decision.contributions();
        return decision.score().rawMicro() == expected.rawMicro()
                && decision.score().bandIndex() == expected.bandIndex()
                && decision.score().pdPpm() == expected.pdPpm()
                && contributions.stream()
                        .map(Contribution::impactHalfMicro)
                        .toList()
                        .equals(expected.halfMicro())
                && contributions.stream().map(Contribution::impactInt).toList().equals(expected.impacts())
                && features(decision.adverseReasons()).equals(expected.adverse())
                && features(decision.favorableReasons()).equals(expected.favorable());
    }

    private List<Integer> features(List<Reason> reasons) {
        return reasons.stream()
                .map(reason -> decider.artifact().featureNames().indexOf(reason.feature()))
                .toList();
    }

    /** The first rows, row after row, as the rivals take them. The Taiwan values are whole numbers that a float holds. */
    float[] floats(int count) {
        float[] values = new float[count * columns.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) rows[i / columns.length][i % columns.length];
        }
        return values;
    }

    /** Shows that a rival runs the same trees: its sums, in floats, are ours to within their rounding. */
    void checkRival(String rival, float[][] predictions) {
        for (int r = 0; r < predictions.length; r++) {
            double micro = 0;
            for (float part : predictions[r]) {
                micro += part * RivalTree.MICRO;
            }
            require(Math.abs(micro - literal.rawMicro(rows[r])) < 20, rival + " differs on row " + r);
        }
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
