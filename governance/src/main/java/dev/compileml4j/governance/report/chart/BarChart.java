package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.chart.Canvas.Anchor;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Labelled horizontal bars on either side of zero, each with its figure at the right. */
public final class BarChart {
    private static final double ROW = 20;
    private static final double LABEL_SHARE = 0.7;
    private static final double GAP = 8;

    /** The remark follows the figure, in a column of its own. */
    public record Bar(String label, double value, String figure, Colour colour, String remark) {
        public Bar(String label, double value, String figure, Colour colour) {
            this(label, value, figure, colour, "");
        }

        /** In the colour of the direction in which the points move the risk. */
        public static Bar ofPoints(String label, double points, int decimals) {
            return new Bar(label, points, Numerals.signed(points, decimals), Colour.ofImpact(points));
        }
    }

    private BarChart() {}

    public static Tag draw(String description, double width, List<Bar> bars) {
        return draw(
                description, width, bars, bars.stream().mapToDouble(Bar::value).summaryStatistics());
    }

    /** On a scale that spans these values, which include those of the bars. */
    public static Tag draw(String description, double width, List<Bar> bars, DoubleSummaryStatistics span) {
        double height = ROW * bars.size() + 4;
        Tag canvas = Canvas.picture(width, height, description);

        double figureRoom = Canvas.widest(bars.stream().map(Bar::figure));
        double remarkRoom = Canvas.widest(bars.stream().map(Bar::remark));
        double figuresEnd = remarkRoom == 0 ? width : width - remarkRoom - GAP;
        double labelRoom = Math.min(
                (figuresEnd - figureRoom) * LABEL_SHARE,
                Canvas.widest(bars.stream().map(Bar::label)));
        Scale x = new Scale(
                Math.min(0, span.getMin()), Math.max(0, span.getMax()), labelRoom + GAP, figuresEnd - figureRoom - GAP);
        double y = 2 + ROW / 2;
        for (Bar bar : bars) {
            String fill = bar.colour().hex();
            canvas.add(Canvas.label(0, y, Anchor.START, Colour.INK, bar.label(), labelRoom))
                    .add(Canvas.box(x.start(), y - 6, x.end(), y + 6, Colour.WASH.hex()))
                    .add(Canvas.box(x.at(0), y - 6, x.at(bar.value()), y + 6, fill))
                    .add(Canvas.text(figuresEnd, y, Anchor.END, Colour.INK, bar.figure()));
            if (!bar.remark().isEmpty()) {
                canvas.add(Canvas.text(width, y, Anchor.END, Colour.MUTED, bar.remark()));
            }
            y += ROW;
        }
        return canvas.add(Canvas.line(x.at(0), 0, x.at(0), height, Colour.NEUTRAL));
    }
}
