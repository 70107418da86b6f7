package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.monitor.Alert.Cause;
import dev.compileml4j.governance.validate.CalibrationTilt;
import dev.compileml4j.governance.validate.GiniGap;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Significance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tests every slice, and keeps the changes that are both material and beyond chance. The four causes that chance can mimic
 * share the significance equally, and each divides its part among its tests (Bonferroni).
 */
final class AlertSearch {
    private static final int TESTED_CAUSES = 4;

    /** A period with a smaller share of its outcomes than this, of what the fullest period has, is still maturing. */
    private static final double MATURE = 0.9;

    private final AlertRules rules;
    private final List<String> periods;
    private final List<String> maturing;
    private final Map<Cause, Integer> tests = new EnumMap<>(Cause.class);
    private final List<Alert> material = new ArrayList<>();
    private final Set<String> gaps = new LinkedHashSet<>();

    AlertSearch(AlertRules rules, List<Slice> byPeriod) {
        this.rules = rules;
        periods = byPeriod.stream().map(slice -> slice.period().orElseThrow()).toList();
        double fullest = byPeriod.stream()
                .filter(Slice::isDated)
                .mapToDouble(slice -> slice.figures().shareWithOutcome())
                .max()
                .orElse(0);
        maturing = byPeriod.stream()
                .filter(slice ->
                        slice.figures().outcomesPartlyIn() && slice.figures().shareWithOutcome() < MATURE * fullest)
                .map(slice -> slice.period().orElseThrow())
                .toList();
        if (!maturing.isEmpty()) {
            gaps.add(
                    "Outcomes are still coming in for " + Records.quote(maturing) + ", and bad ones tend to come first."
                            + " So Gini and calibration are judged only in the other periods.");
        }
    }

    void judge(Slice slice) {
        if (slice.likeWithLike()) {
            judgeChange(slice, Optional.empty());
        } else {
            gaps.add(
                    "A segment that the reference does not have is shown against the whole reference, from which it may"
                            + " always have differed. Its PSI and Gini are judged "
                            + (periods.isEmpty()
                                    ? "only if the reference has the segment."
                                    : "against its own first period."));
        }
        if (isMature(slice.period())) {
            slice.figures().calibration().ifPresent(rates -> judgeCalibration(slice, rates));
        }
    }

    /** @param since the period that the slice is compared with, in place of the reference */
    void judgeChange(Slice slice, Optional<String> since) {
        String against = since.map(period -> " since " + period).orElse("");
        judgePsi(Cause.SCORE_SHIFT, slice, Optional.empty(), slice.bands(), rules.maxPsi(), against);
        for (Slice.FeatureShift feature : slice.features()) {
            judgePsi(
                    Cause.FEATURE_SHIFT,
                    slice,
                    Optional.of(feature.name()),
                    feature.stability(),
                    rules.maxFeaturePsi(),
                    against);
        }
        if (isMature(slice.period()) && (since.isEmpty() || isMature(since))) {
            judgeRanking(slice, against);
        }
    }

    /** The periods whose outcomes are still coming in. While there are any, {@link #judge} leaves the outcomes of a total alone. */
    List<String> maturing() {
        return maturing;
    }

    /** Judges a total of the other periods in its place. */
    void judgeMatureTotal(Slice slice) {
        if (slice.likeWithLike()) {
            judgeRanking(slice, "");
        }
        slice.figures().calibration().ifPresent(rates -> judgeCalibration(slice, rates));
    }

    private void judgeRanking(Slice slice, String against) {
        if (slice.figures().ranking().isEmpty()) {
            return;
        }
        if (slice.reference().ranking().isPresent()) {
            judgeGini(slice, slice.reference().ranking().get(), against);
        } else if (against.isEmpty()) {
            gaps.add("The reference has no Gini" + (slice.segment().isPresent() ? " for some segments" : "")
                    + ", so no fall from it can be seen.");
        }
    }

    private boolean isMature(Optional<String> period) {
        return period.map(name -> !maturing.contains(name)).orElse(maturing.isEmpty());
    }

    private void judgePsi(
            Cause cause, Slice slice, Optional<String> feature, Stability found, double limit, String against) {
        if (passes(cause, found.psi(), limit)) {
            String finding = format(
                    "%s has shifted%s, with a PSI of %.3f (limit %s)",
                    feature.orElse("the score"), against, found.psi(), ShortestDouble.brief(limit));
            material.add(new Alert(
                    cause, slice.period(), slice.segment(), feature, found.psi(), limit, found.chance(), finding));
        }
    }

    private void judgeGini(Slice slice, RankingPower before, String against) {
        Interval gini = slice.figures().ranking().orElseThrow().gini();
        CalibrationSummary rates = slice.figures().calibration().orElseThrow();
        double error = GiniGap.errorOf(before.gini());
        GiniGap gap = GiniGap.independent(
                before.gini().value(),
                Double.isNaN(error) ? 0 : error,
                gini,
                Math.min(rates.bad().effectiveRows(), rates.good().effectiveRows()));
        double limit = before.inSample() ? rules.maxRoughGiniDrop() : rules.maxGiniDrop();
        if (passes(Cause.GINI_DROP, gap.share(), limit)) {
            String finding = format(
                    "Gini fell%s from %.3f to %.3f, by %.0f%% (limit %.0f%%)",
                    against, gap.reference(), gini.value(), 100 * gap.share(), 100 * limit);
            addOfOutcomes(Cause.GINI_DROP, slice, gap.share(), limit, gap.chanceBeyond(0), finding);
        }
    }

    private void judgeCalibration(Slice slice, CalibrationSummary rates) {
        double observed = rates.observed().value();
        double predicted = rates.predicted();
        double limit = rules.maxOddsRatio();
        double level = eitherWay(observed == predicted ? 1 : observed * (1 - predicted) / (predicted * (1 - observed)));
        if (passes(Cause.MISCALIBRATION, level, limit)) {
            String finding = format("%.2f%% went bad, where %.2f%% were predicted", 100 * observed, 100 * predicted);
            double chance = Significance.chanceOfCount(rates.badShare(), predicted);
            addOfOutcomes(Cause.MISCALIBRATION, slice, level, limit, chance, finding);
        }
        CalibrationTilt.of(rates.bands()).ifPresent(tilt -> {
            if (passes(Cause.MISCALIBRATION, eitherWay(tilt.oddsRatio()), limit)) {
                String finding =
                        "the PDs rise too " + (tilt.oddsRatio() > 1 ? "slowly" : "steeply") + " from band to band";
                addOfOutcomes(Cause.MISCALIBRATION, slice, eitherWay(tilt.oddsRatio()), limit, tilt.chance(), finding);
            }
        });
    }

    private void addOfOutcomes(Cause cause, Slice slice, double value, double limit, double chance, String finding) {
        String doubt = slice.figures().shareWithOutcome() < MATURE
                ? slice.figures().outcomeNote().map(note -> ", with " + note).orElse("")
                : "";
        String scope =
                slice.period().isEmpty() && !maturing.isEmpty() ? ", in the periods whose outcomes are in" : doubt;
        material.add(new Alert(
                cause, slice.period(), slice.segment(), Optional.empty(), value, limit, chance, finding + scope));
    }

    /** Counts one more test, and tells whether the change is material. */
    private boolean passes(Cause cause, double value, double limit) {
        tests.merge(cause, 1, Integer::sum);
        return value > limit;
    }

    private static double eitherWay(double ratio) {
        return Math.max(ratio, 1 / ratio);
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    /** By cause. Within one, all rows come first, then the latest period, then segments. */
    List<Alert> alerts(List<OddColumn> broken) {
        return Stream.concat(
                        broken.stream().map(AlertSearch::ofFeed),
                        material.stream().filter(this::isBeyondChance))
                .sorted(Comparator.comparing(Alert::cause)
                        .thenComparing(alert -> alert.segment().isPresent())
                        .thenComparingInt(
                                alert -> -alert.period().map(periods::indexOf).orElse(periods.size()))
                        .thenComparingDouble(alert -> -alert.value()))
                .toList();
    }

    private boolean isBeyondChance(Alert alert) {
        return alert.chance() < rules.significance() / TESTED_CAUSES / tests.getOrDefault(alert.cause(), 1);
    }

    private static Alert ofFeed(OddColumn odd) {
        return new Alert(
                Cause.BROKEN_FEED,
                Optional.empty(),
                Optional.empty(),
                Optional.of(odd.column()),
                odd.share(),
                Double.NaN,
                Double.NaN,
                "the feed looks broken in " + odd.account().sentence());
    }

    /** The material changes that chance could explain. A segment within a period has too many of them to mention. */
    long unconfirmed() {
        return material.stream()
                .filter(alert -> !isBeyondChance(alert)
                        && (alert.period().isEmpty() || alert.segment().isEmpty()))
                .count();
    }

    List<String> gaps() {
        return List.copyOf(gaps);
    }

    /** What was looked for in at least one slice. */
    Set<Cause> tested() {
        return tests.keySet();
    }
}
