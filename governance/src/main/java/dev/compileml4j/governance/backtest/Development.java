package dev.compileml4j.governance.backtest;

import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.model.provenance.GradeRecord;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.grades.Concentration;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.Optional;
import java.util.OptionalDouble;

/** The figures at development that two of the tests compare with. Each is NaN where it is not known, and says where it is from. */
public record Development(double auc, String aucSource, double variation, String variationSource) {
    private static final String UNKNOWN = "not known";

    public static Development recordedIn(ArtifactContent content) {
        RecordedProvenance recorded = new RecordedProvenance(content.metadata());
        Optional<GradeRecord> grades = GradeRecord.of(content);
        // An artifact of the first release counts its bands' rows without their weights.
        double[] rows = recorded.weightColumn().isEmpty() ? recorded.bandRows() : new double[0];
        double variation = grades.map(GradeRecord::variation)
                .orElse(
                        rows.length == content.bands().labels().size()
                                ? Concentration.of(rows).variation()
                                : Double.NaN);
        double auc = grades.map(GradeRecord::auc).orElse(Double.NaN);
        String rowsOfAuc = grades.filter(GradeRecord::outOfFold).isPresent()
                ? "the training rows, out of fold"
                : "the training rows, which flatter it";
        return new Development(
                auc,
                Double.isNaN(auc) ? UNKNOWN : rowsOfAuc,
                variation,
                Double.isNaN(variation) ? UNKNOWN : "the training rows");
    }

    public static Development measuredOn(ScanEvidence table) {
        double auc = (table.bands().gini() + 1) / 2;
        double[] weights =
                table.bands().byBand().stream().mapToDouble(WeightSum::weight).toArray();
        return new Development(
                auc,
                Double.isNaN(auc) ? UNKNOWN : table.table(),
                Concentration.of(weights).variation(),
                table.table());
    }

    Development withStatedAuc(OptionalDouble stated) {
        return stated.isPresent()
                ? new Development(stated.getAsDouble(), "as stated", variation, variationSource)
                : this;
    }
}
