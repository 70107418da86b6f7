package dev.compileml4j.governance.stats;

import dev.compileml4j.governance.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Gathers calibration by band, a row at a time. Its sums are integers, so the order of rows does not matter. */
public final class CalibrationTally {
    private static final long PPM = 1_000_000;

    private final List<String> labels;
    private final long[] rows;
    private final long[] bads;
    private final long[] sumPdPpm;
    private final ExactSum squaredErrors = new ExactSum();

    public CalibrationTally(List<String> bandLabels) {
        this.labels = List.copyOf(bandLabels);
        this.rows = new long[labels.size()];
        this.bads = new long[labels.size()];
        this.sumPdPpm = new long[labels.size()];
    }

    public void add(int bandIndex, int pdPpm, boolean bad) {
        rows[bandIndex]++;
        bads[bandIndex] += bad ? 1 : 0;
        sumPdPpm[bandIndex] += pdPpm;
        long errorPpm = bad ? PPM - pdPpm : pdPpm;
        squaredErrors.add(errorPpm * errorPpm);
    }

    public void add(CalibrationTally other) {
        for (int band = 0; band < rows.length; band++) {
            rows[band] += other.rows[band];
            bads[band] += other.bads[band];
            sumPdPpm[band] += other.sumPdPpm[band];
        }
        squaredErrors.add(other.squaredErrors);
    }

    /** Empty when no row was added. */
    public Optional<Calibration> result() {
        long allRows = LongStream.of(rows).sum();
        if (allRows == 0) {
            return Optional.empty();
        }
        List<BandCalibration> bands = new ArrayList<>();
        for (int band = 0; band < rows.length; band++) {
            if (rows[band] > 0) {
                double predicted = sumPdPpm[band] / (double) (rows[band] * PPM);
                bands.add(new BandCalibration(
                        band, labels.get(band), rows[band], bads[band], predicted, rate(bads[band], rows[band])));
            }
        }
        long allBads = LongStream.of(bads).sum();
        double predicted = LongStream.of(sumPdPpm).sum() / (double) (allRows * PPM);
        double brier = squaredErrors.value().doubleValue() / allRows / (PPM * PPM);
        return Optional.of(new Calibration(allRows, allBads, predicted, rate(allBads, allRows), brier, bands));
    }

    private static Estimate rate(long bads, long rows) {
        return Intervals.wilson(bads, rows);
    }
}
