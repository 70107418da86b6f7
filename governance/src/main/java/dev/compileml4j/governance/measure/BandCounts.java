package dev.compileml4j.governance.measure;

import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.read.RowOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** The rows, PDs and outcomes in each band. Its sums are exact, so the order of rows does not matter. */
public final class BandCounts {
    private static final long PPM = 1_000_000;

    private final List<String> labels;
    private final long[] rows;
    private final long[] pdPpm;

    // These three count only the rows that have an outcome.
    private final OutcomeTable outcomes;
    private final long[] predictedPpm;
    private final ExactSum squaredErrors = new ExactSum();

    public BandCounts(List<String> bandLabels) {
        labels = List.copyOf(bandLabels);
        rows = new long[labels.size()];
        pdPpm = new long[labels.size()];
        outcomes = new OutcomeTable(labels.size());
        predictedPpm = new long[labels.size()];
    }

    public void add(int band, int rowPdPpm, RowOutcome outcome) {
        rows[band]++;
        pdPpm[band] += rowPdPpm;
        if (outcome != RowOutcome.UNKNOWN) {
            outcomes.add(band, outcome.flag(), 1);
            predictedPpm[band] += rowPdPpm;
            long errorPpm = outcome == RowOutcome.BAD ? PPM - rowPdPpm : rowPdPpm;
            squaredErrors.add(errorPpm * errorPpm);
        }
    }

    public void merge(BandCounts other) {
        for (int band = 0; band < rows.length; band++) {
            rows[band] += other.rows[band];
            pdPpm[band] += other.pdPpm[band];
            predictedPpm[band] += other.predictedPpm[band];
        }
        outcomes.merge(other.outcomes);
        squaredErrors.add(other.squaredErrors);
    }

    public long[] rowsByBand() {
        return rows.clone();
    }

    public long rows() {
        return LongStream.of(rows).sum();
    }

    public long rows(int band) {
        return rows[band];
    }

    public double meanPd() {
        return LongStream.of(pdPpm).sum() / 1e6 / (double) rows();
    }

    /** NaN for a band with no rows. */
    public double meanPd(int band) {
        return pdPpm[band] / 1e6 / (double) rows[band];
    }

    /** The Gini of the band as a score; NaN without both good and bad rows. */
    public double gini() {
        return Discrimination.of(outcomes).gini();
    }

    /** Empty when no row has an outcome. */
    public Optional<CalibrationSummary> calibration() {
        OutcomeCounts all = outcomes.total();
        if (all.rows() == 0) {
            return Optional.empty();
        }
        List<Band> bands = new ArrayList<>();
        for (int band = 0; band < rows.length; band++) {
            OutcomeCounts known = outcomes.cell(band);
            if (known.rows() > 0) {
                double predicted = predictedPpm[band] / (double) (known.rows() * PPM);
                bands.add(new Band(band, labels.get(band), known.rows(), known.bads(), predicted));
            }
        }
        double predicted = LongStream.of(predictedPpm).sum() / (double) (all.rows() * PPM);
        double brier = squaredErrors.value().doubleValue() / all.rows() / (PPM * PPM);
        return Optional.of(new CalibrationSummary(all.rows(), all.bads(), predicted, brier, List.copyOf(bands)));
    }
}
