package dev.compileml4j.governance.validate;

import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.Arrays;

/**
 * Keeps what the checks need of each row: a few numbers in memory, and the features on disk until it is closed. A row
 * has an outcome only if the scan was told to {@linkplain EvidenceScan#requireOutcomes read them}.
 */
public final class RowCollector implements ScanCollector, AutoCloseable {
    final EvidenceScan scan;
    final FeatureSpool features;
    final UnusedValues unused;

    // By row, with room to spare until the scan has ended.
    int[] latentMicro = {};
    int[] latentInt = {};
    int[] band = {};
    int[] pdPpm = {};
    double[] outcome = {};
    double[] weight = {};
    private int rows;

    public RowCollector(EvidenceScan scan, boolean hasChampion) {
        this.scan = scan;
        features = new FeatureSpool(scan.content().features().count());
        unused = new UnusedValues(scan, hasChampion);
    }

    @Override
    public void add(ScoredBlock block) {
        features.add(block.size(), block::feature);
        unused.add(block);
        if (rows + block.size() > band.length) {
            resize(rows + block.size() + rows / 2);
        }
        Batch batch = block.batch();
        for (int row = 0; row < block.size(); row++) {
            latentMicro[rows] = (int) batch.latentMicro(row);
            latentInt[rows] = (int) batch.latentInt(row);
            band[rows] = batch.bandIndex(row);
            pdPpm[rows] = batch.pdPpm(row);
            weight[rows] = scan.weight(block, row);
            outcome[rows] = weight[rows] > 0 ? scan.outcome(block, row).flag() : Double.NaN;
            rows++;
        }
    }

    private void resize(int length) {
        latentMicro = Arrays.copyOf(latentMicro, length);
        latentInt = Arrays.copyOf(latentInt, length);
        band = Arrays.copyOf(band, length);
        pdPpm = Arrays.copyOf(pdPpm, length);
        outcome = Arrays.copyOf(outcome, length);
        weight = Arrays.copyOf(weight, length);
    }

    /** The rows can be used until this is closed. */
    public ValidationRows finish(ScanEvidence evidence) {
        evidence.requireRows("has no rows to measure the artifact on. Check how they were selected");
        resize(rows);
        return new ValidationRows(this, evidence.bands());
    }

    @Override
    public void close() {
        try (features) {
            unused.close();
        }
    }
}
