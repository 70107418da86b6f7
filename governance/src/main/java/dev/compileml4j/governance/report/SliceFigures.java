package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.monitor.Population;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.monitor.RankingPower;
import dev.compileml4j.governance.monitor.Slice;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.chart.TimeChart;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.stats.inference.Interval;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The monitoring section's charts over time, and its tables of periods and segments. */
record SliceFigures(PopulationShift drift) {
    /** More periods than this are left to the charts. */
    private static final int PERIODS_LISTED = 60;

    void addTo(Section section) {
        List<Slice> dated = drift.periods().stream().filter(Slice::isDated).toList();
        if (!drift.periods().isEmpty()) {
            section.heading("Over time, by " + drift.settings().periodColumn().orElseThrow());
            if (!dated.isEmpty()) {
                section.twoAcross(charts(dated));
            }
            int skipped = Math.max(0, drift.periods().size() - PERIODS_LISTED);
            section.table(table("Period", drift.periods().stream().skip(skipped).toList()));
            if (skipped > 0) {
                section.note("The table has the latest " + PERIODS_LISTED + " periods.");
            }
        }
        if (!drift.segments().isEmpty()) {
            section.heading("Segments, by " + drift.settings().segmentColumn().orElseThrow())
                    .table(table("Segment", drift.segments()));
        }
        if (drift.settings().divides()) {
            section.note(
                            "Brackets hold 95% intervals. The main driver is the feature that moved the mean raw score most,"
                                    + " in points towards more risk."
                                    + (drift.periodSegments().isEmpty()
                                            ? ""
                                            : " Alerts count those of a segment within a period."))
                    .heading("All the current rows");
        }
    }

    private List<Tag> charts(List<Slice> slices) {
        List<String> periods =
                slices.stream().map(slice -> slice.period().orElseThrow()).toList();
        IntFunction<Population> rows = period -> slices.get(period).figures();
        List<Tag> charts = new ArrayList<>();
        TimeChart volume = TimeChart.ofNumbers(periods, "Rows").columns("Rows", Colour.NEUTRAL, period ->
                (double) rows.apply(period).rows());
        if (drift.current().calibration().isPresent()) {
            volume.columns("With an outcome", Colour.MODEL, period ->
                    (double) rows.apply(period).rowsWithOutcome());
        }
        charts.add(Section.figure("Volume", "Rows in each period", volume.draw()));
        if (drift.line().isPresent()) {
            double before = approved(drift.reference()).map(Interval::value).orElse(Double.NaN);
            TimeChart chart = TimeChart.ofShares(periods, "Approved")
                    .intervals("Current", Colour.MODEL, period -> approved(rows.apply(period)))
                    .dashes("Reference", Colour.MUTED, period -> before);
            charts.add(Section.figure("Approval rate", "With its 95% interval", chart.draw()));
        }
        TimeChart psi = TimeChart.ofNumbers(periods, "PSI")
                .line("PSI", Colour.MODEL, period -> slices.get(period).bands().psi())
                .dashes(
                        "Chance alone",
                        Colour.MUTED,
                        period -> slices.get(period).bands().chancePsi())
                .dashes(
                        "Limit",
                        Colour.RAISES_RISK,
                        period -> drift.settings().rules().maxPsi());
        charts.add(Section.figure("Stability of the score", "PSI over the bands, against the reference", psi.draw()));
        if (slices.stream().anyMatch(slice -> slice.figures().ranking().isPresent())) {
            double before = drift.reference()
                    .ranking()
                    .map(found -> found.gini().value())
                    .orElse(Double.NaN);
            TimeChart gini = TimeChart.ofNumbers(periods, "Gini")
                    .intervals(
                            "Current",
                            Colour.MODEL,
                            period -> rows.apply(period).ranking().map(RankingPower::gini))
                    .dashes("Reference", Colour.MUTED, period -> before);
            charts.add(Section.figure("Ranking", "Gini with its 95% interval, where outcomes are in", gini.draw()));
        }
        if (slices.stream().anyMatch(slice -> slice.figures().calibration().isPresent())) {
            TimeChart rates = TimeChart.ofShares(periods, "Bad rate")
                    .intervals(
                            "Observed",
                            Colour.RAISES_RISK,
                            period -> rows.apply(period).calibration().map(CalibrationSummary::observed))
                    .line("Predicted", Colour.MODEL, period -> predicted(rows.apply(period)));
            charts.add(Section.figure("Observed against predicted", "Of the rows that have an outcome", rates.draw()));
        }
        return charts;
    }

    private HtmlTable table(String heading, List<Slice> slices) {
        Map<String, Function<Slice, String>> columns = new LinkedHashMap<>();
        columns.put("<" + heading, slice -> slice.period().or(slice::segment).orElseThrow());
        columns.put("Rows", slice -> Numerals.whole(slice.figures().rows()));
        if (drift.line().isPresent()) {
            columns.put("Approved", slice -> percent(approved(slice.figures()), 1));
        }
        columns.put("PSI", slice -> Numerals.fixed(slice.bands().psi(), 3));
        columns.put(
                "<Main driver",
                slice -> slice.drivers().stream()
                        .findFirst()
                        .map(part -> part.label() + " "
                                + Numerals.signed(part.amount().points(), 1))
                        .orElse(Numerals.NONE));
        if (drift.current().calibration().isPresent()) {
            columns.put("Gini", slice -> gini(slice.figures()));
            columns.put("KS", slice -> ks(slice.figures()));
            columns.put(
                    "Bad rate", slice -> percent(slice.figures().calibration().map(CalibrationSummary::observed), 1));
            columns.put("Predicted", slice -> Numerals.percent(predicted(slice.figures()), 1));
        }
        columns.put("<Note", this::note);
        HtmlTable table = new HtmlTable(columns.keySet().toArray(String[]::new));
        slices.forEach(slice -> table.row(
                columns.values().stream().map(cell -> cell.apply(slice)).toArray(String[]::new)));
        return table;
    }

    private String note(Slice slice) {
        int alerts = drift.alertsIn(slice).size();
        return Stream.concat(
                        alerts == 0 ? Stream.empty() : Stream.of(Numerals.count(alerts, "alert")),
                        slice.figures().outcomeNote().filter(unused -> drift.outcomesAskedFor()).stream())
                .collect(Collectors.joining("; "));
    }

    private static Optional<Interval> approved(Population rows) {
        return rows.actions().flatMap(actions -> actions.approved().rate());
    }

    private static double predicted(Population rows) {
        return rows.calibration().map(CalibrationSummary::predicted).orElse(Double.NaN);
    }

    private static String percent(Optional<Interval> rate, int decimals) {
        return Numerals.percent(rate.map(Interval::value).orElse(Double.NaN), decimals);
    }

    /** With a space that does not break, so that a narrow table keeps it on one line. */
    static String gini(Population rows) {
        return rows.ranking()
                .map(RankingPower::gini)
                .map(gini -> Numerals.fixed(gini.value(), 2)
                        + (Double.isNaN(gini.lower())
                                ? ""
                                : "\u00a0(" + Numerals.fixed(gini.lower(), 2) + "–" + Numerals.fixed(gini.upper(), 2)
                                        + ")"))
                .orElse(Numerals.NONE);
    }

    static String ks(Population rows) {
        return Numerals.fixed(rows.ranking().map(found -> found.ks().value()).orElse(Double.NaN), 2);
    }
}
