package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Significance;
import java.util.Locale;

/**
 * Check 11: the PDs against the bad rates, in their level, their slope and each band. Errors are ratios of odds, which mean
 * the same in either direction, and in a book of few bad rows as in one of many.
 */
public final class CalibrationCheck {
    /** The level, the slope and the bands share the chance of a false alarm. */
    private static final int PARTS = 3;

    private final CheckResult.Builder evidence = new CheckResult.Builder();
    private final CalibrationSummary rates;
    private final GateLimits limits;
    private final double partLevel;

    private CalibrationCheck(CalibrationSummary rates, GateLimits limits) {
        this.rates = rates;
        this.limits = limits;
        partLevel = limits.significance() / PARTS;
    }

    public static CheckResult run(ValidationRows table, GateLimits limits) {
        return table.calibration
                .map(rates -> new CalibrationCheck(rates, limits).judge())
                .orElseGet(() -> CheckResult.skipped(
                        "It needs outcomes: give " + table.options.nameOf(Setting.OUTCOME_COLUMN) + "."));
    }

    private CheckResult judge() {
        double observed = rates.observed().value();
        evidence.figure("predicted", rates.predicted())
                .figure("observed", observed)
                .figure("brier", rates.brier())
                .figure("brier_of_a_constant_pd", observed * (1 - observed));
        judgeLevel();
        CalibrationTilt.of(rates.bands()).ifPresent(this::judgeSlope);
        int off = judgeBands();
        return evidence.conclude(
                "%.2f%% were predicted to be bad, and %.2f%% were. The PD is off by more than sampling noise in %d"
                        + " of %d bands, allowing for testing them all. The Brier score is %.4f.",
                100 * rates.predicted(), 100 * observed, off, rates.bands().size(), rates.brier());
    }

    private void judgeLevel() {
        Interval observed = rates.observed();
        double ratio = oddsRatio(observed.value(), rates.predicted());
        evidence.figure("odds_ratio", ratio).figure("max_odds_ratio", limits.maxOddsRatio());
        judgeRatio(
                ratio,
                Significance.chanceOfCount(rates.badShare(), rates.predicted()),
                describe("Over all rows", rates.predicted(), observed));
        if (!evidence.hasFindings()
                && Math.sqrt(oddsRatio(observed.upper(), observed.lower())) > limits.maxOddsRatio()) {
            evidence.advise(
                    "%,d bad and %,d good rows are too few to confirm the PDs: the bad rate could be from %.2f%% to %.2f%%.",
                    rates.bads(), rates.good().rows(), 100 * observed.lower(), 100 * observed.upper());
        }
    }

    private void judgeSlope(CalibrationTilt tilt) {
        evidence.figure("tilt_odds_ratio", tilt.oddsRatio());
        judgeRatio(
                tilt.oddsRatio(),
                tilt.chance(),
                String.format(
                        Locale.ROOT,
                        "The PDs rise too %s from band to band: over one standard deviation of the ranking, the odds drift from them by a factor of %.2f.",
                        tilt.oddsRatio() > 1 ? "slowly" : "steeply",
                        eitherWay(tilt.oddsRatio())));
    }

    /** An error beyond chance that is half of a material one is advisory. A smaller one is a trifle. */
    private void judgeRatio(double oddsRatio, double chance, String fault) {
        if (eitherWay(oddsRatio) > limits.maxOddsRatio()) {
            evidence.material(chance < partLevel, "%s", fault);
        } else if (eitherWay(oddsRatio) > Math.sqrt(limits.maxOddsRatio()) && chance < partLevel) {
            evidence.advise("%s That is within the limit.", fault);
        }
    }

    /** A safe band can be far off in its odds and hardly matter, so the bad rows at stake must be many too. */
    private int judgeBands() {
        double level = partLevel / rates.bands().size();
        int off = 0;
        double misplaced = 0;
        for (Band band : rates.bands()) {
            if (Significance.chanceOfCount(band.badShare(), band.predicted()) >= level) {
                continue;
            }
            off++;
            double error = eitherWay(oddsRatio(band.observed().value(), band.predicted()));
            if (error > Math.sqrt(limits.maxBandOddsRatio())) {
                evidence.advise("%s", describe("In " + band.label(), band.predicted(), band.observed()));
            }
            if (error > limits.maxBandOddsRatio()) {
                misplaced += Math.abs(band.bad().weight()
                        - band.predicted() * band.bad().plus(band.good()).weight());
            }
        }
        double expected = rates.predicted() * rates.bad().plus(rates.good()).weight();
        double share =
                misplaced == 0 ? 0 : misplaced / Math.max(expected, rates.bad().weight());
        if (share > limits.maxMisplacedBads()) {
            evidence.material(
                    true,
                    "The errors of the bands whose odds are off by more than a factor of %s come to %.0f%% of all bad rows.",
                    limits.maxBandOddsRatio(),
                    100 * share);
        }
        evidence.figure("bands_off", off)
                .figure("p_value_limit", level)
                .figure("max_band_odds_ratio", limits.maxBandOddsRatio())
                .figure("misplaced_bads", share)
                .figure("max_misplaced_bads", limits.maxMisplacedBads());
        return off;
    }

    private static double oddsRatio(double rate, double reference) {
        return rate == reference ? 1 : rate * (1 - reference) / (reference * (1 - rate));
    }

    private static double eitherWay(double ratio) {
        return Math.max(ratio, 1 / ratio);
    }

    private static String describe(String where, double predicted, Interval observed) {
        return String.format(
                Locale.ROOT,
                "%s, %.2f%% were predicted and %.2f%% observed (95%% interval %.2f%% to %.2f%%).",
                where,
                100 * predicted,
                100 * observed.value(),
                100 * observed.lower(),
                100 * observed.upper());
    }
}
