package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.measure.BandCalibration;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.List;

/** Observed bad rates, with their intervals, against predicted ones. */
public final class CalibrationChart {

    private CalibrationChart() {}

    public static Tag draw(List<BandCalibration> bands) {
        double highest = bands.stream()
                .mapToDouble(band -> Math.max(band.predicted(), band.observed().upper()))
                .max()
                .orElse(1);
        Plot plot = new Plot("Mean predicted PD", "Observed bad rate", highest);
        Scale x = plot.square();
        Scale y = plot.y();
        for (BandCalibration band : bands) {
            double at = x.at(band.predicted());
            plot.canvas()
                    .add(Canvas.line(
                                    at,
                                    y.at(band.observed().lower()),
                                    at,
                                    y.at(band.observed().upper()),
                                    Colour.MODEL)
                            .with("stroke-width", 1.5))
                    .add(Canvas.dot(at, y.at(band.observed().value()), Colour.MODEL)
                            .add(Tag.of("title", band.band())));
        }
        plot.legend(Colour.MODEL, "One band, with its interval");
        return plot.toTag();
    }
}
