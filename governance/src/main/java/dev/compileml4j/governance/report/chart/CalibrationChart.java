package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.markup.Tag;
import java.util.List;

/** Observed bad rates, with their intervals, against predicted ones. */
public final class CalibrationChart {
    public record Point(String label, double predicted, double observed, double low, double high) {}

    private CalibrationChart() {}

    public static Tag draw(List<Point> points) {
        double highest = points.stream()
                .mapToDouble(point -> Math.max(point.predicted(), point.high()))
                .max()
                .orElse(1);
        Plot plot = new Plot("Mean predicted PD", "Observed bad rate", highest);
        Scale x = plot.square();
        Scale y = plot.y();
        for (Point point : points) {
            double at = x.at(point.predicted());
            plot.canvas()
                    .add(Canvas.line(at, y.at(point.low()), at, y.at(point.high()), Colour.MODEL)
                            .with("stroke-width", 1.5))
                    .add(Canvas.dot(at, y.at(point.observed()), Colour.MODEL).add(Tag.of("title", point.label())));
        }
        plot.legend(Colour.MODEL, "One band, with its interval");
        return plot.toTag();
    }
}
