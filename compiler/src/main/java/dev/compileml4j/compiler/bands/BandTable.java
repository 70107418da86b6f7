package dev.compileml4j.compiler.bands;

import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import java.util.Arrays;
import java.util.List;

/** Weighted outcomes by band, beside the PDs that an artifact gave the same rows. */
public final class BandTable {
    private final List<String> labels;
    private final double totalWeight;
    private final OutcomeTable outcomes;
    private final double[] weightedPd;

    /** Grades scored rows as an artifact does. The arrays have one entry a row. */
    public BandTable(ArtifactContent content, long[] latentMicro, double[] outcomeOfRow, double[] weights) {
        Grading grading = new Grading(content);
        labels = content.bands().labels();
        outcomes = new OutcomeTable(labels.size());
        weightedPd = new double[labels.size()];
        for (int row = 0; row < latentMicro.length; row++) {
            int band = grading.bandIndex(grading.latentInt(latentMicro[row]));
            outcomes.add(band, outcomeOfRow[row], weights[row]);
            weightedPd[band] += weights[row] * grading.pdPpm(latentMicro[row]) / Calibration.PPM;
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
