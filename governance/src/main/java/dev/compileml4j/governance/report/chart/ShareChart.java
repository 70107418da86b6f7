package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.ranking.Ranking;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The half-page charts whose vertical axis is a share, from 0 up. */
public final class ShareChart {
    private static final double COLUMNS_FILL = 0.74;
    private static final double LEAST_LABEL_ROOM = 30;

    /** One share for each band; NaN where there is none. */
    public record Series(String name, Colour colour, IntToDoubleFunction share) {}

    private ShareChart() {}

    /** The share of bad rows against the share of good ones that score above each cutoff, from (0, 0) to (1, 1). */
    public static Tag roc(List<Ranking.Point> curve) {
        Plot chart = new Plot("Good rows above the cutoff", "Bad rows above the cutoff", 1, Plot::percent);
        Scale x = square(chart);
        String path = curve.stream()
                .map(point ->
                        Tag.coordinate(x.at(point.goodShare())) + " " + Tag.coordinate(chart.y.at(point.badShare())))
                .collect(Collectors.joining("L", "M", ""));
        Tag area = Tag.of("path").with("d", path + "Z").with("fill", Colour.MODEL.hex());
        chart.canvas.add(area.with("fill-opacity", "0.07")).add(Canvas.outline(path, Colour.MODEL, 2));
        chart.legend(Colour.MODEL, "The score");
        return chart.canvas;
    }

    /** Observed bad rates, with their intervals, against predicted ones. */
    public static Tag calibration(List<Band> bands) {
        double highest = bands.stream()
                .mapToDouble(band -> Math.max(band.predicted(), band.observed().upper()))
                .max()
                .orElse(1);
        Plot chart = new Plot("Mean predicted PD", "Observed bad rate", highest, Plot::percent);
        Scale x = square(chart);
        for (Band band : bands) {
            double at = x.at(band.predicted());
            Interval observed = band.observed();
            Tag interval =
                    Canvas.line(at, chart.y.at(observed.lower()), at, chart.y.at(observed.upper()), Colour.MODEL);
            Tag rate = Canvas.dot(at, chart.y.at(observed.value()), Colour.MODEL);
            chart.canvas.add(interval.with("stroke-width", 1.5)).add(rate.add(Tag.of("title", band.label())));
        }
        chart.legend(Colour.MODEL, "One band, with its interval");
        return chart.canvas;
    }

    /** A column for each series, side by side in each band. */
    public static Tag byBand(String yTitle, List<String> bands, List<Series> series) {
        double highest = series.stream()
                .flatMapToDouble(each -> IntStream.range(0, bands.size()).mapToDouble(each.share()))
                .filter(Double::isFinite)
                .reduce(0, Math::max);
        Plot chart = new Plot("Band", yTitle, highest, Plot::percent);
        double slot = (Plot.RIGHT - Plot.LEFT) / bands.size();
        double width = slot * COLUMNS_FILL / series.size();
        int labelEvery = (int) Math.ceil(LEAST_LABEL_ROOM / slot);
        for (int band = 0; band < bands.size(); band++) {
            double left = Plot.LEFT + slot * (band + (1 - COLUMNS_FILL) / 2);
            for (Series each : series) {
                double share = each.share().applyAsDouble(band);
                if (Double.isFinite(share)) {
                    String fill = each.colour().hex();
                    chart.canvas.add(Canvas.box(left, Plot.BOTTOM, left + width, chart.y.at(share), fill));
                }
                left += width;
            }
            if (band % labelEvery == 0) {
                chart.xLabel(Plot.LEFT + slot * (band + 0.5), bands.get(band), slot * labelEvery);
            }
        }
        series.forEach(each -> chart.legend(each.colour(), each.name()));
        return chart.canvas;
    }

    /** Gives the horizontal axis the vertical one's range, and draws the line on which the two are equal. */
    private static Scale square(Plot chart) {
        Scale x = chart.sharesAcross(chart.y.max());
        chart.canvas.add(Canvas.line(Plot.LEFT, Plot.BOTTOM, Plot.RIGHT, Plot.TOP, Colour.MUTED)
                .with("stroke-dasharray", "4 4"));
        return x;
    }
}
