package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.governance.measure.BandCalibration;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.Significance;

/** Check 11: each band's PD against its bad rate. The test is exact, so that rare outcomes raise no false alarm. */
public final class CalibrationCheck {
    private CalibrationCheck() {}

    public static CheckResult run(ValidationRows table, double significance) {
        CheckResult.Builder evidence = new CheckResult.Builder();
        if (table.calibration.isEmpty()) {
            return CheckResult.skipped("It needs outcomes: give " + table.options.nameOf(Setting.OUTCOME_COLUMN) + ".");
        }
        CalibrationSummary rates = table.calibration.get();
        double level = significance / (rates.bands().size() + 1);
        int off = 0;
        for (BandCalibration band : rates.bands()) {
            if (Significance.chanceOfCount(band.badShare(), band.predicted()) < level) {
                off++;
                describe(evidence, "In " + band.band(), band.predicted(), band.observed());
            }
        }
        if (Significance.chanceOfCount(new Proportion(rates.bads(), rates.rows()), rates.predicted()) < level) {
            describe(evidence, "Over all rows", rates.predicted(), rates.observed());
        }
        double observed = rates.observed().value();
        return evidence.figure("predicted", rates.predicted())
                .figure("observed", observed)
                .figure("brier", rates.brier())
                .figure("brier_of_a_constant_pd", observed * (1 - observed))
                .figure("bands_off", off)
                .figure("p_value_limit", level)
                .close(
                        evidence.hasFindings() ? CheckStatus.ADVISORY : CheckStatus.PASSED,
                        "%.2f%% were predicted to be bad, and %.2f%% were. The PD is off by more than sampling noise in %d"
                                + " of %d bands, allowing for testing them all. The Brier score is %.4f.",
                        100 * rates.predicted(),
                        100 * observed,
                        off,
                        rates.bands().size(),
                        rates.brier());
    }

    private static void describe(CheckResult.Builder evidence, String where, double predicted, Interval observed) {
        evidence.finding(
                "%s, %.2f%% were predicted and %.2f%% observed (95%% interval %.2f%% to %.2f%%).",
                where, 100 * predicted, 100 * observed.value(), 100 * observed.lower(), 100 * observed.upper());
    }
}
