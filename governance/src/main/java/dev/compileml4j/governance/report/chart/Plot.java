package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.chart.Canvas.Anchor;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.function.DoubleFunction;

/** The frame of a half-page chart: its titles, a vertical axis from 0 up, and a legend. */
final class Plot {
    static final double LEFT = 56;
    static final double RIGHT = 412;
    static final double TOP = 26;
    static final double BOTTOM = 246;

    private static final double WIDTH = 430;
    private static final double HEIGHT = 288;

    final Tag canvas;
    final Scale y;
    private double legendEnd = LEFT;

    Plot(String xTitle, String yTitle, double highest, DoubleFunction<String> tickText) {
        this(xTitle, yTitle, 0, highest, tickText);
    }

    Plot(String xTitle, String yTitle, double lowest, double highest, DoubleFunction<String> tickText) {
        canvas = Canvas.picture(WIDTH, HEIGHT, yTitle + " against " + xTitle);
        y = new Scale(lowest, highest, BOTTOM, TOP).rounded();
        for (double tick : y.ticks()) {
            canvas.add(Canvas.line(LEFT, y.at(tick), RIGHT, y.at(tick), tick == 0 ? Colour.NEUTRAL : Colour.GRID))
                    .add(Canvas.text(LEFT - 7, y.at(tick), Anchor.END, Colour.MUTED, tickText.apply(tick)));
        }
        double middle = (TOP + BOTTOM) / 2;
        canvas.add(Canvas.text((LEFT + RIGHT) / 2, HEIGHT - 9, Anchor.MIDDLE, Colour.INK, xTitle))
                .add(Canvas.upright(Canvas.text(8, middle, Anchor.MIDDLE, Colour.INK, yTitle), 8, middle));
    }

    /** Draws a horizontal axis of shares, from 0 up. */
    Scale sharesAcross(double highestShare) {
        Scale x = new Scale(0, highestShare, LEFT, RIGHT);
        for (double tick : x.ticks()) {
            canvas.add(Canvas.line(x.at(tick), TOP, x.at(tick), BOTTOM, Colour.GRID));
            xLabel(x.at(tick), percent(tick), RIGHT - LEFT);
        }
        return x;
    }

    void xLabel(double x, String text, double room) {
        canvas.add(Canvas.label(x, BOTTOM + 13, Anchor.MIDDLE, Colour.MUTED, text, room));
    }

    void legend(Colour colour, String text) {
        canvas.add(Canvas.box(legendEnd, 4, legendEnd + 10, 14, colour.hex()))
                .add(Canvas.text(legendEnd + 15, 9, Anchor.START, Colour.INK, text));
        legendEnd += 32 + Canvas.width(text);
    }

    static String percent(double share) {
        return Numerals.brief(100 * share) + "%";
    }
}
