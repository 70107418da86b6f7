package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.write.Paragraph;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.stats.inference.Interval;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The verdict and the main figures, for a terminal. */
public final class DriftText {
    private static final int ALERTS_SHOWN = 8;
    private static final int FEATURES_SHOWN = 10;
    private static final int NAME_CHARS = 22;
    private static final int DRIVER_CHARS = 14;

    private final PopulationShift shift;
    private final StringBuilder text = new StringBuilder();

    private DriftText(PopulationShift shift) {
        this.shift = shift;
    }

    public static String of(PopulationShift shift) {
        DriftText writer = new DriftText(shift);
        writer.verdict();
        writer.populations();
        writer.slices("Period", shift.periods(), slice -> slice.period().orElseThrow());
        writer.slices("Segment", shift.segments(), slice -> slice.segment().orElseThrow());
        writer.features();
        writer.notes();
        return writer.text.toString();
    }

    private void verdict() {
        DriftVerdict verdict = shift.verdict();
        paragraph("", verdict.summary());
        List<Alert> shown = verdict.leading(ALERTS_SHOWN);
        shown.forEach(alert -> paragraph("  - ", alert.message()));
        if (shown.size() < verdict.alerts().size()) {
            paragraph("  - ", "The JSON lists " + (verdict.alerts().size() - shown.size()) + " more.");
        }
    }

    private void populations() {
        TextTable table = new TextTable(
                "<", shift.referenceSide().source() == RowSource.TRAINING_RECORD ? "Training" : "Reference", "Current");
        row(table, "Rows", each -> whole(each.rows()));
        row(table, "Mean raw score", each -> fixed(each.meanPoints(), 1));
        row(table, "Mean PD", each -> TextTable.percent(each.meanPd(), 2));
        row(table, "Approved", DriftText::approved);
        row(table, "Bad rate", DriftText::observed);
        row(table, "Predicted for those rows", DriftText::predicted);
        row(
                table,
                "Gini (95%)",
                each -> each.ranking().map(found -> interval(found.gini(), 3)).orElse("-"));
        row(
                table,
                "KS (95%)",
                each -> each.ranking().map(found -> interval(found.ks(), 3)).orElse("-"));
        table.row("PSI of the score", "", fixed(shift.whole().bands().psi(), 3));
        table.row("PSI by chance alone", "", fixed(shift.whole().bands().chancePsi(), 3));
        text.append('\n').append(table);
    }

    private void row(TextTable table, String name, Function<Population, String> figure) {
        String before = figure.apply(shift.reference());
        String after = figure.apply(shift.current());
        if (!before.equals("-") || !after.equals("-")) {
            table.row(name, before, after);
        }
    }

    /** Two tables, since one would not fit. */
    private void slices(String heading, List<Slice> slices, Function<Slice, String> name) {
        if (slices.isEmpty()) {
            return;
        }
        TextTable moves =
                new TextTable("<" + heading, "Rows", "Approved", "PSI", "Chance", "Score", "<Main driver", "<");
        TextTable outcomes = new TextTable("<" + heading, "Gini (95%)", "KS", "Bad rate", "Predicted", "<");
        for (Slice slice : slices) {
            Population rows = slice.figures();
            int alerts = shift.alertsIn(slice).size();
            String label = cut(name.apply(slice), NAME_CHARS);
            moves.row(
                    label,
                    whole(rows.rows()),
                    approved(rows),
                    fixed(slice.bands().psi(), 3),
                    fixed(slice.bands().chancePsi(), 3),
                    slice.scoreShift().map(gap -> signed(gap.total().points())).orElse("-"),
                    slice.drivers().stream()
                            .findFirst()
                            .map(part -> cut(part.feature(), DRIVER_CHARS) + " "
                                    + signed(part.amount().points()))
                            .orElse("-"),
                    alerts == 0 ? "" : alerts + (alerts == 1 ? " alert" : " alerts"));
            outcomes.row(
                    label,
                    rows.ranking().map(found -> interval(found.gini(), 2)).orElse("-"),
                    rows.ranking().map(found -> fixed(found.ks().value(), 2)).orElse("-"),
                    observed(rows),
                    predicted(rows),
                    rows.outcomeNote().orElse(""));
        }
        text.append('\n').append(moves);
        if (shift.outcomesAskedFor()) {
            text.append('\n').append(outcomes);
        }
    }

    private void features() {
        Map<String, Double> points =
                shift.whole().scoreShift().map(ScoreGap::featurePoints).orElse(Map.of());
        Map<String, Stability> psi = new LinkedHashMap<>();
        shift.whole().leastStableFirst().forEach(feature -> psi.put(feature.name(), feature.stability()));
        Set<String> shown = new LinkedHashSet<>();
        Set<String> all = psi.isEmpty() ? points.keySet() : psi.keySet();
        all.stream().limit(FEATURES_SHOWN).forEach(shown::add);
        shift.whole().drivers().forEach(part -> shown.add(part.feature()));
        if (shown.isEmpty()) {
            return;
        }
        TextTable table = new TextTable(
                shown.size() < all.size() ? "<Feature (" + shown.size() + " of " + all.size() + ")" : "<Feature",
                "PSI",
                "Chance",
                "Score");
        for (String name : shown) {
            Optional<Stability> found = Optional.ofNullable(psi.get(name));
            table.row(
                    cut(name, 2 * NAME_CHARS),
                    found.map(each -> fixed(each.psi(), 3)).orElse("-"),
                    found.map(each -> fixed(each.chancePsi(), 3)).orElse("-"),
                    Optional.ofNullable(points.get(name)).map(DriftText::signed).orElse("-"));
        }
        text.append('\n').append(table);
    }

    private void notes() {
        text.append('\n');
        paragraph(
                "",
                "Chance is the PSI that sampling alone exceeds one time in twenty. Score is the change in the mean raw"
                        + " score, and is positive towards more risk.");
        if (!shift.periodSegments().isEmpty()) {
            paragraph("", "Each segment was also judged in each period. The JSON has those figures.");
        }
        shift.weightNote().ifPresent(note -> paragraph("", note));
        shift.verdict().gaps().forEach(gap -> paragraph("", gap));
    }

    private void paragraph(String bullet, String words) {
        text.append(Paragraph.of(bullet, words));
    }

    private static String approved(Population rows) {
        return rows.actions()
                .flatMap(actions -> actions.approved().rate())
                .map(rate -> TextTable.percent(rate.value(), 1))
                .orElse("-");
    }

    private static String observed(Population rows) {
        return TextTable.percent(
                rows.calibration().map(rates -> rates.observed().value()).orElse(Double.NaN), 2);
    }

    private static String predicted(Population rows) {
        return TextTable.percent(
                rows.calibration().map(CalibrationSummary::predicted).orElse(Double.NaN), 2);
    }

    private static String interval(Interval figure, int decimals) {
        String bounds = " (" + fixed(figure.lower(), decimals) + " to " + fixed(figure.upper(), decimals) + ")";
        return fixed(figure.value(), decimals) + (Double.isNaN(figure.lower()) ? "" : bounds);
    }

    private static String whole(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String fixed(double value, int decimals) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%." + decimals + "f", value);
    }

    private static String signed(double points) {
        return String.format(Locale.ROOT, "%+.1f", points).replaceFirst("^.0\\.0$", "0.0");
    }

    private static String cut(String name, int most) {
        return name.codePointCount(0, name.length()) <= most
                ? name
                : name.substring(0, name.offsetByCodePoints(0, most - 2)) + "..";
    }
}
