package dev.compileml4j.compiler.input;

import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceScorecard;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Rounding;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The PDs that the export of an artifact states for its own score. */
public record ExportedPds(Calibration table, long microScale) {
    public static Optional<ExportedPds> of(SourceModel source) {
        SourceScorecard card = source.scorecard();
        return card.pdTable()
                .filter(table -> card.microScale().isPresent())
                .map(table -> new ExportedPds(table, card.microScale().getAsLong()));
    }

    /** At a score that is held between 0 and 1, as an artifact's is. */
    public double probability(double score) {
        long micro = Rounding.rha(Math.min(1, Math.max(0, score)) * (double) microScale);
        List<Long> knots = table.fMicro();
        int found = Collections.binarySearch(knots, micro);
        int below = found >= 0 ? found : -found - 2;
        double ppm = (double) table.pdPpm().get(Math.max(0, below));
        if (table.mode() == Calibration.Mode.LINEAR && below >= 0 && below + 1 < knots.size()) {
            double share = (double) (micro - knots.get(below)) / (double) (knots.get(below + 1) - knots.get(below));
            ppm += share * ((double) table.pdPpm().get(below + 1) - ppm);
        }
        return ppm / Calibration.PPM;
    }
}
