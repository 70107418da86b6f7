package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.stats.ranking.Ranking;
import java.util.List;

/** The share of bad rows against the share of good ones that score above each cutoff. */
public final class RocChart {

    private RocChart() {}

    /** The points run from (0, 0) to (1, 1). */
    public static Tag draw(List<Ranking.Point> curve, String legend) {
        Plot plot = new Plot("Good rows above the cutoff", "Bad rows above the cutoff", 1);
        Scale x = plot.square();
        StringBuilder path = new StringBuilder();
        for (Ranking.Point point : curve) {
            path.append(path.isEmpty() ? 'M' : 'L')
                    .append(Tag.coordinate(x.at(point.goodShare())))
                    .append(' ')
                    .append(Tag.coordinate(plot.y().at(point.badShare())));
        }
        plot.canvas()
                .add(Tag.of("path")
                        .with("d", path + "Z")
                        .with("fill", Colour.MODEL.hex())
                        .with("fill-opacity", "0.07"))
                .add(Tag.of("path")
                        .with("d", path.toString())
                        .with("fill", "none")
                        .with("stroke", Colour.MODEL.hex())
                        .with("stroke-width", 2));
        plot.legend(Colour.MODEL, legend);
        return plot.toTag();
    }
}
