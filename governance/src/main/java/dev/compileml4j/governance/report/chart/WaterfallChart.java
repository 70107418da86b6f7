package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.chart.Canvas.Anchor;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.runtime.spec.Points;
import java.util.List;
import java.util.LongSummaryStatistics;

/** The way from a baseline to a score, step by step, with each step's points and the running total beside it. */
public final class WaterfallChart {
    private static final double WIDTH = 884;
    private static final double MARGIN = 16;
    private static final double ROW = 22;
    private static final double TOP = 62;
    private static final double VALUE_X = 262;
    private static final double BARS_LEFT = 410;
    private static final double BARS_RIGHT = 740;
    private static final double POINTS_X = 804;
    private static final double TOTAL_X = WIDTH - MARGIN;

    /** One bar. {@code ofFeatures} is false for a correction, such as rounding, which has no direction of risk. */
    public record Step(String label, String value, long points, boolean ofFeatures) {}

    /** The sum that the chart shows: {@code baseline} and the steps make {@code score}. */
    public record Sum(long baseline, List<Step> steps, long score, boolean higherIsSafer) {
        /** The same sum in the lender's points, which run the other way. */
        public Sum in(Points scale) {
            List<Step> reversed = steps.stream()
                    .map(step -> new Step(step.label(), step.value(), -step.points(), step.ofFeatures()))
                    .toList();
            return new Sum(scale.of(baseline), reversed, scale.of(score), true);
        }
    }

    private final Tag canvas;
    private final Scale x;
    private final double bottom;
    private final boolean higherIsSafer;

    private WaterfallChart(String title, Sum sum, int footnotes) {
        higherIsSafer = sum.higherIsSafer();
        bottom = TOP + ROW * (sum.steps().size() + 2);
        double height = bottom + 36 + 16 * footnotes;
        canvas = Canvas.picture(WIDTH, height, title);
        canvas.add(Canvas.box(0, 0, WIDTH, height, Colour.PAPER.hex()));
        LongSummaryStatistics totals = new LongSummaryStatistics();
        long total = sum.baseline();
        totals.accept(total);
        for (Step step : sum.steps()) {
            total += step.points();
            totals.accept(total);
        }
        x = new Scale((double) totals.getMin() - 1, (double) totals.getMax() + 1, BARS_LEFT, BARS_RIGHT).rounded();
    }

    public static Tag draw(String title, String verdict, Sum sum, List<String> footnotes) {
        WaterfallChart chart = new WaterfallChart(title, sum, footnotes.size());
        chart.frame(title, verdict, footnotes);
        double y = TOP + ROW / 2;
        chart.level(y, "Baseline applicant", sum.baseline());
        long total = sum.baseline();
        for (Step step : sum.steps()) {
            y += ROW;
            chart.step(y, step, total);
            total += step.points();
        }
        chart.connect(y + ROW, total);
        chart.level(y + ROW, sum.higherIsSafer() ? "Points" : "Score", sum.score());
        return chart.canvas;
    }

    private void frame(String title, String verdict, List<String> footnotes) {
        double half = WIDTH * 0.4;
        double headings = TOP - 11;
        canvas.add(heading(Canvas.label(MARGIN, 21, Anchor.START, Colour.INK, title, half)))
                .add(heading(Canvas.label(TOTAL_X, 21, Anchor.END, Colour.MODEL, verdict, half * 0.7)))
                .add(Canvas.text(MARGIN, headings, Anchor.START, Colour.MUTED, "Feature"))
                .add(Canvas.text(VALUE_X, headings, Anchor.START, Colour.MUTED, "Value"))
                .add(Canvas.text(BARS_LEFT, headings, Anchor.START, colour(-1), "← " + effect(-1)))
                .add(Canvas.text(BARS_RIGHT, headings, Anchor.END, colour(1), effect(1) + " →"))
                .add(Canvas.text(POINTS_X, headings, Anchor.END, Colour.MUTED, "Points"))
                .add(Canvas.text(TOTAL_X, headings, Anchor.END, Colour.MUTED, "Total"))
                .add(Canvas.box(MARGIN - 6, TOP, TOTAL_X + 6, TOP + ROW, Colour.WASH.hex()))
                .add(Canvas.box(MARGIN - 6, bottom - ROW, TOTAL_X + 6, bottom, Colour.WASH.hex()));
        for (double tick : x.ticks()) {
            canvas.add(Canvas.line(x.at(tick), TOP, x.at(tick), bottom, Colour.GRID))
                    .add(Canvas.text(x.at(tick), bottom + 11, Anchor.MIDDLE, Colour.MUTED, Numerals.brief(tick)));
        }
        for (int line = 0; line < footnotes.size(); line++) {
            canvas.add(Canvas.text(MARGIN, bottom + 34 + 16 * line, Anchor.START, Colour.MUTED, footnotes.get(line))
                    .with("font-size", 10.5));
        }
    }

    private Colour colour(long points) {
        return Colour.ofImpact((double) (higherIsSafer ? -points : points));
    }

    private String effect(long points) {
        return (points > 0) == higherIsSafer ? "lowers risk" : "raises risk";
    }

    private static Tag heading(Tag text) {
        return Canvas.bold(text).with("font-size", 14);
    }

    private void level(double y, String label, long total) {
        double at = x.at((double) total);
        canvas.add(Canvas.bold(Canvas.text(MARGIN, y, Anchor.START, Colour.INK, label)))
                .add(Canvas.box(at - 1.5, y - 8, at + 1.5, y + 8, Colour.INK.hex()))
                .add(Canvas.bold(total(y, total, Colour.INK)));
    }

    private void step(double y, Step step, long before) {
        long after = before + step.points();
        Colour colour = step.ofFeatures() ? colour(step.points()) : Colour.NEUTRAL;
        Colour ink = step.ofFeatures() ? Colour.INK : Colour.MUTED;
        connect(y, before);
        canvas.add(Canvas.label(MARGIN, y, Anchor.START, ink, step.label(), VALUE_X - MARGIN - 8))
                .add(Canvas.label(VALUE_X, y, Anchor.START, Colour.MUTED, step.value(), BARS_LEFT - VALUE_X - 8))
                .add(Canvas.box(x.at((double) before), y - 7, x.at((double) after), y + 7, colour.hex()))
                .add(Canvas.text(POINTS_X, y, Anchor.END, ink, Numerals.signed(step.points()))
                        .with("class", "points"))
                .add(total(y, after, Colour.MUTED));
    }

    private void connect(double y, long total) {
        double at = x.at((double) total);
        canvas.add(Canvas.line(at, y - ROW - 7, at, y + 7, Colour.MUTED).with("stroke-width", 0.7));
    }

    private static Tag total(double y, long total, Colour colour) {
        return Canvas.text(TOTAL_X, y, Anchor.END, colour, Numerals.whole(total))
                .with("class", "total");
    }
}
