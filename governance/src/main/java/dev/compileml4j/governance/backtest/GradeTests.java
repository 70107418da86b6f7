package dev.compileml4j.governance.backtest;

import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.stats.grades.Concentration;
import dev.compileml4j.stats.grades.GradeAuc;
import dev.compileml4j.stats.grades.Jeffreys;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.List;
import java.util.Optional;

/**
 * The five tests of one portfolio. A figure that is not defined is NaN.
 *
 * @param customers by grade
 * @param outcomes of the customers whose outcome is known
 */
public record GradeTests(
        List<String> labels,
        List<WeightSum> customers,
        Optional<CalibrationSummary> outcomes,
        Development development,
        Optional<Concentration> byExposure,
        Optional<Migration> migration,
        Optional<String> weightColumn,
        double significance) {
    /** The Jeffreys test of one grade, or of all. */
    public record PdTest(String grade, Proportion defaults, double pd) {
        public double defaultRate() {
            return defaults.rate().orElseThrow().value();
        }

        public double pValue() {
            return Jeffreys.pValue(defaults, pd);
        }
    }

    public GradeTests {
        labels = List.copyOf(labels);
        customers = List.copyOf(customers);
    }

    public Optional<PdTest> overall() {
        return outcomes.map(all -> new PdTest("all", all.badShare(), all.predicted()));
    }

    /** Without the grades that have no outcomes. */
    public List<PdTest> byGrade() {
        return bands().stream()
                .map(band -> new PdTest(band.label(), band.badShare(), band.predicted()))
                .toList();
    }

    public GradeAuc auc() {
        return GradeAuc.of(
                bands().stream().map(CalibrationSummary.Band::bad).toList(),
                bands().stream().map(CalibrationSummary.Band::good).toList());
    }

    public double aucPValue() {
        return auc().pValueAgainst(development.auc());
    }

    public Concentration concentration() {
        return Concentration.of(
                customers.stream().mapToDouble(WeightSum::weight).toArray());
    }

    public double concentrationPValue() {
        return concentration().pValueAgainst(development.variation());
    }

    private List<CalibrationSummary.Band> bands() {
        return outcomes.map(CalibrationSummary::bands).orElse(List.of());
    }
}
