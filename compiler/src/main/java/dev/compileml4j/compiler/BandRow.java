package dev.compileml4j.compiler;

import dev.compileml4j.compiler.bands.BandTable;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import java.util.ArrayList;
import java.util.List;

/**
 * The training rows in one band. Shares and rates are weighted.
 *
 * @param badRate NaN for an empty band, and when there are no outcomes
 * @param meanPd NaN for an empty band
 */
record BandRow(int rows, double share, double badRate, double meanPd) {
    static List<BandRow> table(int bands, ScoredRows scored, TrainingTable table) {
        BandTable byBand = new BandTable(bands);
        double total = 0;
        for (int row = 0; row < table.rows(); row++) {
            double outcome = table.outcome().isPresent() ? table.outcome().get().flags()[row] : Double.NaN;
            byBand.add(scored.band[row], scored.pdPpm[row], outcome, table.weights()[row]);
            total += table.weights()[row];
        }
        List<OutcomeCounts> outcomes = byBand.outcomes();
        List<BandRow> rows = new ArrayList<>();
        for (int band = 0; band < bands; band++) {
            OutcomeCounts own = outcomes.get(band);
            rows.add(new BandRow((int) own.rows(), own.weight() / total, own.badRate(), byBand.meanPd(band)));
        }
        return List.copyOf(rows);
    }
}
