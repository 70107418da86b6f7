package dev.compileml4j.benchmarks.speed;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.output.DecisionWriter;
import dev.compileml4j.scoring.output.Detail;
import dev.compileml4j.scoring.output.Format;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What {@code score} does from one CSV file to another, against only parsing the first into numbers. */
@State(Scope.Thread)
public class Streaming {
    private static final int COPIES = 5;
    private static final Path BOOK = Path.of("benchmarks/target/book.csv");
    private static final Path DECISIONS = Path.of("benchmarks/target/decisions.csv");

    @Param({"1", "2"})
    int threads;

    private Decider decider;

    @Setup
    public void setUp() throws IOException {
        decider = new Workload(Workload.PEER).decider;
        List<String> lines = Files.readAllLines(Workload.TAIWAN);
        Files.write(BOOK, lines.subList(0, 1));
        for (int copy = 0; copy < COPIES; copy++) {
            Files.write(BOOK, lines.subList(1, lines.size()), StandardOpenOption.APPEND);
        }
    }

    @Benchmark
    @OperationsPerInvocation(COPIES * Workload.ROWS)
    public ScanSummary parseOnly() {
        try (ScoredTable table = ScoredTable.open(decider, TableSource.of(BOOK), threads)) {
            return table.forEach(ScanDepth.PARSE, block -> {});
        }
    }

    @Benchmark
    @OperationsPerInvocation(COPIES * Workload.ROWS)
    public ScanSummary scoreWithReasons() {
        try (ScoredTable table = ScoredTable.open(decider, TableSource.of(BOOK), threads);
                OutputFile out = OutputFile.create(DECISIONS, List.of(BOOK))) {
            ScanSummary summary = new DecisionWriter(decider, Format.CSV, Detail.REASONS)
                    .writeTable(table, List.of(), out, rows -> {});
            out.commit();
            return summary;
        }
    }
}
