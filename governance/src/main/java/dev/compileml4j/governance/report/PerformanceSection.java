package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.BandCalibration;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.report.chart.CalibrationChart;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.chart.ColumnChart;
import dev.compileml4j.governance.report.chart.RocChart;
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
import java.util.function.Function;
import java.util.stream.IntStream;

/** Ranking, calibration and the bands. */
final class PerformanceSection {
    private PerformanceSection() {}

    static Section of(ArtifactContent content, BandCounts counts, Optional<Ranking> ranking) {
        Optional<CalibrationSummary> calibration = counts.calibration();
        List<String> labels = content.bands().labels();
        List<Tag> charts = new ArrayList<>();
        ranking.ifPresent(found -> charts.add(roc(found)));
        calibration.ifPresent(found -> charts.add(calibration("Calibration", found)));
        charts.add(Section.figure(
                "Rows by band",
                ColumnChart.draw(
                        "Band",
                        "Share of rows",
                        labels,
                        List.of(new ColumnChart.Series(
                                "Rows",
                                Colour.MODEL,
                                byBand(labels, band -> counts.rows(band) / (double) counts.rows()))))));
        charts.add(Section.figure(
                "Risk by band", ColumnChart.draw("Band", "Default rate", labels, risk(labels, counts, calibration))));
        return new Section("performance", "Performance")
                .lead(
                        calibration.isEmpty()
                                ? "No outcomes were given, so ranking and calibration were not measured."
                                : "Measured on the "
                                        + Numerals.count(calibration.get().rows(), "row") + " with an outcome, each"
                                        + " with the same weight. If the model was trained on them, these figures flatter it.")
                .twoAcross(charts)
                .table(bands(content, counts, calibration));
    }

    private static Tag roc(Ranking ranking) {
        Discrimination figures = ranking.figures();
        String detail = "AUC " + Numerals.fixed(figures.auc(), 3) + ", Gini " + Numerals.fixed(figures.gini(), 3)
                + ", KS " + Numerals.fixed(figures.ks(), 3);
        return Section.figure("Ranking (ROC curve)", detail, RocChart.draw(ranking.curve(), "The score"));
    }

    static Tag calibration(String caption, CalibrationSummary calibration) {
        List<BandCalibration> bands = calibration.bands();
        long within = bands.stream().filter(BandCalibration::withinInterval).count();
        String detail = "Brier score " + Numerals.fixed(calibration.brier(), 4)
                + "; the PD is within the 95% interval in " + within + " of " + Numerals.count(bands.size(), "band");
        return Section.figure(caption, detail, CalibrationChart.draw(bands));
    }

    private static List<ColumnChart.Series> risk(
            List<String> labels, BandCounts counts, Optional<CalibrationSummary> calibration) {
        List<ColumnChart.Series> series = new ArrayList<>();
        series.add(new ColumnChart.Series("Mean PD", Colour.MODEL, byBand(labels, counts::meanPd)));
        calibration.ifPresent(found -> series.add(new ColumnChart.Series(
                "Observed bad rate",
                Colour.RAISES_RISK,
                byBand(
                        labels,
                        band -> outcomes(found, band)
                                .map(each -> each.observed().value())
                                .orElse(Double.NaN)))));
        return series;
    }

    private static HtmlTable bands(
            ArtifactContent content, BandCounts counts, Optional<CalibrationSummary> calibration) {
        List<String> headings = new ArrayList<>(List.of("<Band", "Scores", "Rows", "Share", "Mean PD"));
        if (calibration.isPresent()) {
            headings.addAll(List.of("Bad / known", "Bad rate", "95% interval"));
        }
        HtmlTable table = new HtmlTable(headings.toArray(String[]::new));
        List<String> labels = content.bands().labels();
        for (int band = 0; band < labels.size(); band++) {
            List<String> cells = new ArrayList<>(List.of(
                    labels.get(band),
                    scores(content, band),
                    Numerals.whole(counts.rows(band)),
                    Numerals.percent(counts.rows(band) / (double) counts.rows(), 1),
                    Numerals.percent(counts.meanPd(band), 2)));
            if (calibration.isPresent()) {
                cells.addAll(outcomes(calibration.get(), band)
                        .map(PerformanceSection::outcomeCells)
                        .orElse(Collections.nCopies(3, Numerals.NONE)));
            }
            table.row(cells.toArray(String[]::new));
        }
        return table;
    }

    private static List<String> outcomeCells(BandCalibration band) {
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
        return lowest > highest ? "none" : Numerals.whole(lowest) + " to " + Numerals.whole(highest);
    }

    private static Optional<BandCalibration> outcomes(CalibrationSummary calibration, int band) {
        return calibration.bands().stream().filter(each -> each.index() == band).findFirst();
    }

    private static List<Double> byBand(List<String> labels, Function<Integer, Double> figure) {
        return IntStream.range(0, labels.size()).boxed().map(figure).toList();
    }
}
