package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.markup.Tag;
import java.util.List;

/** Shares by category, such as by band, as columns side by side. */
public final class ColumnChart {
    private static final double FILLED = 0.74;
    private static final double LEAST_LABEL_ROOM = 30;

    /** One share for each category; NaN where there is none. */
    public record Series(String name, Colour colour, List<Double> shares) {}

    private ColumnChart() {}

    public static Tag draw(String xTitle, String yTitle, List<String> categories, List<Series> series) {
        double highest = series.stream()
                .flatMap(each -> each.shares().stream())
                .filter(Double::isFinite)
                .reduce(0.0, Math::max);
        Plot plot = new Plot(xTitle, yTitle, highest);
        double slot = (Plot.RIGHT - Plot.LEFT) / categories.size();
        double width = slot * FILLED / series.size();
        int labelEvery = (int) Math.ceil(LEAST_LABEL_ROOM / slot);
        for (int category = 0; category < categories.size(); category++) {
            double left = Plot.LEFT + slot * (category + (1 - FILLED) / 2);
            for (Series each : series) {
                double share = each.shares().get(category);
                if (Double.isFinite(share)) {
                    String fill = each.colour().hex();
                    plot.canvas()
                            .add(Canvas.box(
                                    left, Plot.BOTTOM, left + width, plot.y().at(share), fill));
                }
                left += width;
            }
            if (category % labelEvery == 0) {
                plot.xLabel(Plot.LEFT + slot * (category + 0.5), categories.get(category), slot * labelEvery);
            }
        }
        series.forEach(each -> plot.legend(each.colour(), each.name()));
        return plot.toTag();
    }
}
