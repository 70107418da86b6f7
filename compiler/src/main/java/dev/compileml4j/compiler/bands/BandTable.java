package dev.compileml4j.compiler.bands;

import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import java.util.List;

/** Weighted outcomes by band, beside the PDs that an artifact gave the same rows. */
public final class BandTable {
    private final OutcomeTable outcomes;
    private final double[] weightedPd;

    public BandTable(int bands) {
        outcomes = new OutcomeTable(bands);
        weightedPd = new double[bands];
    }

    public void add(int band, int pdPpm, double outcome, double weight) {
        outcomes.add(band, outcome, weight);
        weightedPd[band] += weight * pdPpm / Calibration.PPM;
    }

    /** By band. */
    public List<OutcomeCounts> outcomes() {
        return outcomes.cells();
    }

    /** NaN for an empty band. */
    public double meanPd(int band) {
        return weightedPd[band] / outcomes.cell(band).weight();
    }
}
