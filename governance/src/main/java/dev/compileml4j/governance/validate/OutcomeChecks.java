package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.Check.Status;
import dev.compileml4j.governance.Estimate;
import dev.compileml4j.governance.Limit;
import dev.compileml4j.governance.stats.BandCalibration;
import dev.compileml4j.governance.stats.Calibration;
import dev.compileml4j.stats.ranking.ChanceGini;
import java.util.List;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;

/** Checks 5 and 11, on the outcomes in each band. Both use exact tests, so that rare outcomes raise no false alarm. */
final class OutcomeChecks {
    /** A table in which chance explains less Gini than this is large enough to show that bands do not rank. */
    private static final double TELLING_GINI = 0.1;

    private OutcomeChecks() {}

    static Check badRates(Book book, Settings settings) {
        Evidence evidence = new Evidence(Kind.BAD_RATES);
        if (!book.hasBothOutcomes()) {
            return evidence.skipped(settings.scan().text(Evidence.NEEDS_OUTCOMES));
        }
        Calibration rates = book.calibration.orElseThrow();
        List<BandCalibration> bands = rates.bands();
        if (bands.size() < 2) {
            return evidence.skipped("All the outcomes are in one band.");
        }
        // Every pair, since a slow fall over several bands can hide between neighbours.
        double level = settings.limit(Limit.SIGNIFICANCE) / (bands.size() * (bands.size() - 1.0) / 2);
        double smallest = 1;
        for (int higher = 1; higher < bands.size(); higher++) {
            for (BandCalibration safer : bands.subList(0, higher)) {
                BandCalibration riskier = bands.get(higher);
                double chance = chanceOfFall(safer, riskier);
                smallest = Math.min(smallest, chance);
                if (chance < level) {
                    evidence.finding(
                            "The bad rate falls from %.2f%% in %s to %.2f%% in %s.",
                            100 * safer.observed().value(),
                            safer.band(),
                            100 * riskier.observed().value(),
                            riskier.band());
                }
            }
        }
        double gini = book.giniOf(row -> book.band[row]);
        double luck = ChanceGini.bound((double) rates.bads(), (double) (rates.rows() - rates.bads()));
        evidence.figure("smallest_p_value", smallest)
                .figure("p_value_limit", level)
                .figure("band_gini", gini)
                .figure("chance_gini", luck);
        if (evidence.hasFindings()) {
            return evidence.close(Status.FAILED, "A riskier band has a lower bad rate than sampling noise explains.");
        }
        if (gini <= luck) {
            return evidence.close(
                    luck < TELLING_GINI || gini < -luck ? Status.FAILED : Status.ADVISORY,
                    "The bad rates show no rise: the bands' Gini is %.3f, and chance alone gives up to %.3f on so many rows.",
                    gini,
                    luck);
        }
        BandCalibration first = bands.get(0);
        BandCalibration last = bands.get(bands.size() - 1);
        return evidence.close(
                Status.PASSED,
                "The bad rate goes from %.1f%% in %s to %.1f%% in %s, and never falls by more than sampling noise.",
                100 * first.observed().value(),
                first.band(),
                100 * last.observed().value(),
                last.band());
    }

    /** Fisher's exact test, one-sided; 1 where the rate does not fall. */
    static double chanceOfFall(BandCalibration safer, BandCalibration riskier) {
        if (riskier.bads() * safer.rows() >= safer.bads() * riskier.rows()) {
            return 1;
        }
        return HypergeometricDistribution.of(
                        (int) (safer.rows() + riskier.rows()), (int) (safer.bads() + riskier.bads()), (int)
                                riskier.rows())
                .cumulativeProbability((int) riskier.bads());
    }

    static Check calibration(Book book, Settings settings) {
        Evidence evidence = new Evidence(Kind.CALIBRATION);
        if (book.calibration.isEmpty()) {
            return evidence.skipped("It needs outcomes: give " + settings.nameOf(Setting.OUTCOME_COLUMN) + ".");
        }
        Calibration rates = book.calibration.get();
        double level = settings.limit(Limit.SIGNIFICANCE) / (rates.bands().size() + 1);
        int off = 0;
        for (BandCalibration band : rates.bands()) {
            if (chanceOfCount(band.bads(), band.rows(), band.predicted()) < level) {
                off++;
                describe(evidence, "In " + band.band(), band.predicted(), band.observed());
            }
        }
        if (chanceOfCount(rates.bads(), rates.rows(), rates.predicted()) < level) {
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
                        evidence.hasFindings() ? Status.ADVISORY : Status.PASSED,
                        "%.2f%% were predicted to be bad, and %.2f%% were. The PD is off by more than sampling noise in %d"
                                + " of %d bands, allowing for testing them all. The Brier score is %.4f.",
                        100 * rates.predicted(),
                        100 * observed,
                        off,
                        rates.bands().size(),
                        rates.brier());
    }

    /** The exact binomial test: twice the smaller tail. */
    static double chanceOfCount(long bads, long rows, double pd) {
        BinomialDistribution expected = BinomialDistribution.of((int) rows, pd);
        return 2 * Math.min(expected.cumulativeProbability((int) bads), expected.survivalProbability((int) bads - 1));
    }

    private static void describe(Evidence evidence, String where, double predicted, Estimate observed) {
        evidence.finding(
                "%s, %.2f%% were predicted and %.2f%% observed (95%% interval %.2f%% to %.2f%%).",
                where, 100 * predicted, 100 * observed.value(), 100 * observed.lower(), 100 * observed.upper());
    }
}
