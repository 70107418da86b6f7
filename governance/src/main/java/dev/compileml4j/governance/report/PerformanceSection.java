package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.chart.ShareChart;
import dev.compileml4j.governance.report.chart.ShareChart.Series;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.ranking.Ranking;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Ranking, calibration and the bands. */
final class PerformanceSection {
    private PerformanceSection() {}

    static Section of(TableProfile profile, BandCounts counts, Optional<Ranking> ranking) {
        ArtifactContent content = profile.content;
        Optional<CalibrationSummary> calibration = counts.calibration();
        List<String> labels = content.bands().labels();
        List<Tag> charts = new ArrayList<>();
        ranking.ifPresent(found -> charts.add(roc(found)));
        calibration.ifPresent(found -> charts.add(calibration("Calibration", found)));
        Series rows = new Series("Rows", Colour.MODEL, band -> share(counts, band));
        charts.add(Section.figure("Rows by band", ShareChart.byBand("Share of rows", labels, List.of(rows))));
        charts.add(
                Section.figure("Risk by band", ShareChart.byBand("Default rate", labels, risk(counts, calibration))));
        String lead = calibration
                .map(found -> "Measured on the " + Numerals.count(found.rows(), "row")
                        + " with an outcome. If the model was trained on them, these figures flatter it.")
                .orElse("No outcomes were given, so ranking and calibration were not measured.");
        Section section = new Section("performance", "Performance");
        if (calibration.isEmpty()) {
            section.notExamined("ranking and calibration, for lack of outcomes");
        }
        return section.lead(lead + profile.weighted("Counts are of rows, and all other figures"))
                .twoAcross(charts)
                .table(bands(content, counts, calibration));
    }

    private static double share(BandCounts counts, int band) {
        return counts.byBand().get(band).weight() / counts.total().weight();
    }

    private static Tag roc(Ranking ranking) {
        Discrimination figures = ranking.figures();
        String detail = "AUC " + Numerals.fixed(figures.auc(), 3) + ", Gini " + Numerals.fixed(figures.gini(), 3)
                + ", KS " + Numerals.fixed(figures.ks(), 3);
        return Section.figure("Ranking (ROC curve)", detail, ShareChart.roc(ranking.curve()));
    }

    static Tag calibration(String caption, CalibrationSummary calibration) {
        List<Band> bands = calibration.bands();
        long within = bands.stream().filter(Band::withinInterval).count();
        String detail = "Brier score " + Numerals.fixed(calibration.brier(), 4)
                + "; the PD is within the 95% interval in " + within + " of " + Numerals.count(bands.size(), "band");
        return Section.figure(caption, detail, ShareChart.calibration(bands));
    }

    private static List<Series> risk(BandCounts counts, Optional<CalibrationSummary> calibration) {
        Series predicted = new Series("Mean PD", Colour.MODEL, counts::meanPd);
        IntToDoubleFunction badRate = band ->
                outcomes(calibration, band).map(each -> each.observed().value()).orElse(Double.NaN);
        return calibration.isEmpty()
                ? List.of(predicted)
                : List.of(predicted, new Series("Observed bad rate", Colour.RAISES_RISK, badRate));
    }

    private static HtmlTable bands(
            ArtifactContent content, BandCounts counts, Optional<CalibrationSummary> calibration) {
        HtmlTable table =
                new HtmlTable("<Band", content.points().isPresent() ? "Points" : "Scores", "Rows", "Share", "Mean PD");
        if (calibration.isPresent()) {
            List.of("Bad / known", "Bad rate", "95% interval").forEach(heading -> table.column(heading, false));
        }
        List<String> labels = content.bands().labels();
        for (int band = 0; band < labels.size(); band++) {
            List<String> cells = new ArrayList<>(List.of(
                    labels.get(band),
                    scores(content, band),
                    Numerals.whole(counts.rows(band)),
                    Numerals.percent(share(counts, band), 1),
                    Numerals.percent(counts.meanPd(band), 2)));
            if (calibration.isPresent()) {
                cells.addAll(outcomes(calibration, band)
                        .map(PerformanceSection::outcomeCells)
                        .orElse(Collections.nCopies(3, Numerals.NONE)));
            }
            table.row(cells.toArray(String[]::new));
        }
        return table;
    }

    private static List<String> outcomeCells(Band band) {
        return List.of(
                Numerals.whole(band.bads()) + " / " + Numerals.whole(band.rows()),
                Numerals.percent(band.observed().value(), 2),
                Numerals.percent(band.observed().lower(), 2) + " to "
                        + Numerals.percent(band.observed().upper(), 2));
    }

    /** The outer bands run to the ends of the scale, whatever their outer edges say. */
    private static String scores(ArtifactContent content, int band) {
        List<Long> cutoffs = content.bands().cutoffsInt();
        long lowest = band == 0 ? 0 : Math.max(0, cutoffs.get(band - 1));
        long highest = band == cutoffs.size() ? content.scale() : Math.min(content.scale(), cutoffs.get(band) - 1);
        if (lowest > highest) {
            return "none";
        }
        return content.points()
                .map(points -> Numerals.whole(points.of(highest)) + " to " + Numerals.whole(points.of(lowest)))
                .orElse(Numerals.whole(lowest) + " to " + Numerals.whole(highest));
    }

    private static Optional<Band> outcomes(Optional<CalibrationSummary> calibration, int band) {
        return calibration.stream()
                .flatMap(found -> found.bands().stream())
                .filter(each -> each.index() == band)
                .findFirst();
    }
}
