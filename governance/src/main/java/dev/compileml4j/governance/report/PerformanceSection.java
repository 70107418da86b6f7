package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.chart.CalibrationChart;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.chart.ColumnChart;
import dev.compileml4j.governance.report.chart.RocChart;
import dev.compileml4j.governance.report.markup.Element;
import dev.compileml4j.governance.report.markup.Figures;
import dev.compileml4j.governance.report.markup.Table;
import dev.compileml4j.governance.stats.BandCalibration;
import dev.compileml4j.governance.stats.Calibration;
import dev.compileml4j.governance.stats.Ranking;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.ranking.Discrimination;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Ranking, calibration and the bands. */
final class PerformanceSection {
    private PerformanceSection() {}

    static Section of(Census census, Optional<Ranking> ranking, Optional<Calibration> calibration) {
        List<String> labels = census.content().bands().labels();
        List<Element> charts = new ArrayList<>();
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
                                byBand(census, band -> census.rowsIn(band) / (double) census.rows()))))));
        charts.add(Section.figure(
                "Risk by band", ColumnChart.draw("Band", "Default rate", labels, risk(census, calibration))));
        return new Section("performance", "Performance")
                .lead(
                        calibration.isEmpty()
                                ? "No outcomes were given, so ranking and calibration were not measured."
                                : "Measured on the "
                                        + Figures.count(calibration.get().rows(), "row") + " with an outcome, each"
                                        + " with the same weight. If the model was trained on them, these figures flatter it.")
                .twoAcross(charts)
                .table(bands(census, calibration));
    }

    private static Element roc(Ranking ranking) {
        Discrimination figures = ranking.figures();
        String detail = "AUC " + Figures.fixed(figures.auc(), 3) + ", Gini " + Figures.fixed(figures.gini(), 3)
                + ", KS " + Figures.fixed(figures.ks(), 3);
        return Section.figure("Ranking (ROC curve)", detail, RocChart.draw(ranking.curve(), "The score"));
    }

    static Element calibration(String caption, Calibration calibration) {
        List<CalibrationChart.Point> points = calibration.bands().stream()
                .map(band -> new CalibrationChart.Point(
                        band.band(),
                        band.predicted(),
                        band.observed().value(),
                        band.observed().lower(),
                        band.observed().upper()))
                .toList();
        long within = calibration.bands().stream()
                .filter(BandCalibration::withinInterval)
                .count();
        String detail = "Brier score " + Figures.fixed(calibration.brier(), 4)
                + "; the PD is within the 95% interval in " + within + " of " + Figures.count(points.size(), "band");
        return Section.figure(caption, detail, CalibrationChart.draw(points));
    }

    private static List<ColumnChart.Series> risk(Census census, Optional<Calibration> calibration) {
        List<ColumnChart.Series> series = new ArrayList<>();
        series.add(new ColumnChart.Series("Mean PD", Colour.MODEL, byBand(census, census::meanPd)));
        calibration.ifPresent(found -> series.add(new ColumnChart.Series(
                "Observed bad rate",
                Colour.RAISES_RISK,
                byBand(
                        census,
                        band -> outcomes(found, band)
                                .map(each -> each.observed().value())
                                .orElse(Double.NaN)))));
        return series;
    }

    private static Table bands(Census census, Optional<Calibration> calibration) {
        List<String> headings = new ArrayList<>(List.of("<Band", "Scores", "Rows", "Share", "Mean PD"));
        if (calibration.isPresent()) {
            headings.addAll(List.of("Bad / known", "Bad rate", "95% interval"));
        }
        Table table = new Table(headings.toArray(String[]::new));
        List<String> labels = census.content().bands().labels();
        for (int band = 0; band < labels.size(); band++) {
            List<String> cells = new ArrayList<>(List.of(
                    labels.get(band),
                    scores(census.content(), band),
                    Figures.whole(census.rowsIn(band)),
                    Figures.percent(census.rowsIn(band) / (double) census.rows(), 1),
                    Figures.percent(census.meanPd(band), 2)));
            if (calibration.isPresent()) {
                cells.addAll(outcomes(calibration.get(), band)
                        .map(PerformanceSection::outcomeCells)
                        .orElse(Collections.nCopies(3, Figures.NONE)));
            }
            table.row(cells.toArray(String[]::new));
        }
        return table;
    }

    private static List<String> outcomeCells(BandCalibration band) {
        return List.of(
                Figures.whole(band.bads()) + " / " + Figures.whole(band.rows()),
                Figures.percent(band.observed().value(), 2),
                Figures.percent(band.observed().lower(), 2) + " to "
                        + Figures.percent(band.observed().upper(), 2));
    }

    /** The outer bands run to the ends of the scale, whatever their outer edges say (§5). */
    private static String scores(ArtifactContent content, int band) {
        List<Long> cutoffs = content.bands().cutoffsInt();
        long lowest = band == 0 ? 0 : Math.max(0, cutoffs.get(band - 1));
        long highest = band == cutoffs.size() ? content.scale() : Math.min(content.scale(), cutoffs.get(band) - 1);
        return lowest > highest ? "none" : Figures.whole(lowest) + " to " + Figures.whole(highest);
    }

    private static Optional<BandCalibration> outcomes(Calibration calibration, int band) {
        return calibration.bands().stream().filter(each -> each.index() == band).findFirst();
    }

    private static List<Double> byBand(Census census, Function<Integer, Double> figure) {
        return IntStream.range(0, census.content().bands().labels().size())
                .boxed()
                .map(figure)
                .toList();
    }
}
