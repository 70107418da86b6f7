package dev.compileml4j.compiler.bands;

import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Weighted outcomes by band, beside the PDs that an artifact gave the same rows. */
public final class BandTable {
    private final List<String> labels;
    private final double totalWeight;
    private final OutcomeTable outcomes;
    private final double[] weightedPd;

    /** Grades scored rows as an artifact does. The arrays have one entry a row. */
    public BandTable(
            ArtifactContent content, long[] latentMicro, double[] outcomeOfRow, double[] weights, Sampling sampling) {
        Grading grading = new Grading(content);
        labels = content.bands().labels();
        IntUnaryOperator bandOfRow = row -> grading.bandIndex(grading.latentInt(latentMicro[row]));
        outcomes = OutcomeTable.of(labels.size(), bandOfRow, outcomeOfRow, weights, sampling);
        weightedPd = new double[labels.size()];
        for (int row = 0; row < latentMicro.length; row++) {
            weightedPd[bandOfRow.applyAsInt(row)] += weights[row] * grading.pdPpm(latentMicro[row]) / Calibration.PPM;
        }
        totalWeight = Arrays.stream(weights).reduce(0, Double::sum);
    }

    public List<String> labels() {
        return labels;
    }

    public double share(int band) {
        return outcomes.cell(band).weight() / totalWeight;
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
