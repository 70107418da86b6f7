package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.read.RowWeights;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Sums a table's rows by score. They are added in the table's order, so the sums do not depend on the threads. */
public final class CutoffCollector implements ScanCollector {
    /** Bounds the memory and the output, whatever the scale. */
    private static final int MOST_STEPS = 10_000;

    private final EvidenceScan scan;
    private final Optional<ApprovalLine> line;
    private final double lossGivenDefault;
    private final RowWeights weights;
    private final Optional<RowExposures> exposures;
    private final long scoreStep;

    /** Ascending: the lowest score of each cell, and last the first score beyond the scale. */
    private final long[] edges;

    private final RowSums[] cells;

    public CutoffCollector(EvidenceScan scan, CutoffSettings settings, Optional<ApprovalLine> line) {
        this.scan = scan;
        this.line = line;
        lossGivenDefault = settings.lossGivenDefault().orElse(1);
        scan.requireOutcomes();
        weights = scan.weights();
        exposures = settings.exposureColumn().map(name -> new RowExposures(scan.table(), name));
        long scale = scan.content().scale();
        scoreStep = LongStream.iterate(1, step -> step * 10)
                .filter(step -> scale <= step * MOST_STEPS)
                .findFirst()
                .orElseThrow();
        edges = Stream.of(
                        LongStream.rangeClosed(0, scale / scoreStep).map(step -> step * scoreStep),
                        scan.content().bands().cutoffsInt().stream().mapToLong(Long::longValue),
                        line.stream().flatMapToLong(drawn -> LongStream.of(drawn.referFrom(), drawn.cutoff())),
                        LongStream.of(scale + 1))
                .flatMapToLong(some -> some)
                .filter(edge -> edge >= 0 && edge <= scale + 1)
                .distinct()
                .sorted()
                .toArray();
        cells = new RowSums[edges.length - 1];
        Arrays.fill(cells, RowSums.NONE);
    }

    @Override
    public void add(ScoredBlock block) {
        Batch batch = block.batch();
        for (int row = 0; row < block.size(); row++) {
            int found = Arrays.binarySearch(edges, batch.latentInt(row));
            int cell = found < 0 ? -found - 2 : found;
            int recordRow = block.recordRow(row);
            cells[cell] = cells[cell].plus(RowSums.ofRow(
                    weights.of(block.records(), recordRow),
                    batch.pdPpm(row),
                    scan.outcome(block, row),
                    exposures.isPresent() ? exposures.get().next(block.records(), recordRow) : 0));
        }
    }

    public CutoffCurve finish(ScanEvidence evidence) {
        evidence.requireRows("has no rows to measure the cutoffs on. Check how they were selected");
        NavigableMap<Long, RowSums> approvedUnder = new TreeMap<>();
        RowSums all = RowSums.NONE;
        long end = 0;
        for (int cell = 0; cell < cells.length; cell++) {
            if (cells[cell].rows() > 0) {
                approvedUnder.put(edges[cell], all);
                all = all.plus(cells[cell]);
                end = edges[cell + 1];
            }
        }
        approvedUnder.put(end, all);
        CutoffBasis basis = new CutoffBasis(
                all.rows(),
                all.outcomes().rows(),
                weights.columnName(),
                weights.byDefault(),
                exposures.map(RowExposures::columnName),
                lossGivenDefault,
                scoreStep);
        return new CutoffCurve(scan.content(), basis, line, approvedUnder, evidence.warnings());
    }
}
