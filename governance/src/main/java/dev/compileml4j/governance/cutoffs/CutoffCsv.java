package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.Optional;

/** One line for each score, band edge and line of the policy, with the figures in full. */
public final class CutoffCsv {
    private CutoffCsv() {}

    public static String of(CutoffCurve curve) {
        CsvBuffer csv = new CsvBuffer().text("cutoff");
        if (curve.hasPoints()) {
            csv.text("cutoff_points");
        }
        csv.text("approved_rows");
        curve.basis().measures().forEach(measure -> csv.text(measure.field()));
        csv.text("band").text("policy").endRow();
        for (long cutoff : curve.withMarked(curve.scores())) {
            csv.integer(cutoff);
            curve.points(cutoff).ifPresent(csv::integer);
            csv.integer(curve.approvedRows(cutoff));
            for (CutoffMeasure measure : curve.basis().measures()) {
                double figure = curve.figure(measure, cutoff);
                csv.text(Double.isNaN(figure) ? "" : ShortestDouble.plain(figure));
            }
            Optional<Action> starting = curve.line().flatMap(line -> line.startingAt(cutoff));
            csv.text(curve.bandFrom(cutoff).orElse(""))
                    .text(starting.map(Action::spelling).orElse(""))
                    .endRow();
        }
        return csv.toString();
    }
}
