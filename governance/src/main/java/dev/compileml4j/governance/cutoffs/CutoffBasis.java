package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the figures of a {@link CutoffCurve} were measured with.
 *
 * @param weightsByDefault whether the weight column is used because the artifact records it
 * @param scoreStep the distance between the cutoffs that were measured, which is 1 unless the scale is very large
 */
public record CutoffBasis(
        long rows,
        long rowsWithOutcome,
        Optional<String> weightColumn,
        boolean weightsByDefault,
        Optional<String> exposureColumn,
        double lossGivenDefault,
        long scoreStep) {

    /** Those that the table has the columns for. */
    public List<CutoffMeasure> measures() {
        return Stream.of(CutoffMeasure.values()).filter(this::has).toList();
    }

    public boolean has(CutoffMeasure measure) {
        return (rowsWithOutcome > 0 || !measure.needsOutcomes()) && (exposureColumn.isPresent() || !measure.isAmount());
    }

    /** What a reader needs to know to read the figures rightly, in sentences. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        notes.add(weightColumn
                .map(name -> "Rows are weighted by " + Records.quote(name)
                        + (weightsByDefault ? ", the weight column that the artifact records." : "."))
                .orElse("Each row counts once."));
        if (rowsWithOutcome > 0 && rowsWithOutcome < rows) {
            notes.add(String.format(
                    Locale.ROOT,
                    "%,d of the %,d rows have no outcome. They count in approval rates, but not in bad rates.",
                    rows - rowsWithOutcome,
                    rows));
        }
        exposureColumn.ifPresent(name -> notes.add("Expected loss is PD times " + Records.quote(name)
                + " times a loss given default of " + ShortestDouble.plain(lossGivenDefault)
                + (lossGivenDefault == 1 ? ", so a bad row is taken to lose all of its exposure." : ".")));
        if (has(CutoffMeasure.OBSERVED_LOSS)) {
            notes.add("Observed loss is the exposure of the approved bad rows times the same loss given default."
                    + (rowsWithOutcome < rows ? " Rows with no outcome add to expected loss only." : ""));
        }
        if (scoreStep > 1) {
            notes.add(String.format(
                    Locale.ROOT, "The scale is large, so cutoffs are measured in steps of %,d.", scoreStep));
        }
        return List.copyOf(notes);
    }
}
