package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.chart.Canvas.Anchor;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.runtime.spec.Points;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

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

    /** A line across the bars, between two whole scores, with its name under the axis. */
    public record Cutoff(double at, String label) {}

    /** What follows the score: a sentence, and any steps of a change to the record, with the name of their level. */
    public record Sequel(String heading, List<Step> steps, String level) {
        private int rows() {
            return steps.isEmpty() ? 1 : steps.size() + 2;
        }
    }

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
    private final double scoreBottom;
    private final double bottom;
    private final double footnotesTop;
    private final boolean higherIsSafer;

    private WaterfallChart(String title, Sum sum, List<Cutoff> cutoffs, Optional<Sequel> sequel, int footnotes) {
        higherIsSafer = sum.higherIsSafer();
        scoreBottom = TOP + ROW * (sum.steps().size() + 2);
        bottom = scoreBottom + ROW * sequel.map(Sequel::rows).orElse(0);
        footnotesTop = bottom + (cutoffs.isEmpty() ? 34 : 48);
        double height = footnotesTop + 2 + 16 * footnotes;
        canvas = Canvas.picture(WIDTH, height, title);
        canvas.add(Canvas.box(0, 0, WIDTH, height, Colour.PAPER.hex()));
        DoubleSummaryStatistics totals = new DoubleSummaryStatistics();
        long total = sum.baseline();
        totals.accept((double) total);
        List<Step> steps = new ArrayList<>(sum.steps());
        sequel.ifPresent(more -> steps.addAll(more.steps()));
        for (Step step : steps) {
            total += step.points();
            totals.accept((double) total);
        }
        cutoffs.forEach(cutoff -> totals.accept(cutoff.at()));
        x = new Scale(totals.getMin() - 1, totals.getMax() + 1, BARS_LEFT, BARS_RIGHT).rounded();
    }

    /** There are at most two cutoffs. They and the sequel are in the units of the sum. */
    public static Tag draw(
            String title,
            String verdict,
            Sum sum,
            List<Cutoff> cutoffs,
            Optional<Sequel> sequel,
            List<String> footnotes) {
        WaterfallChart chart = new WaterfallChart(title, sum, cutoffs, sequel, footnotes.size());
        chart.frame(title, verdict, footnotes);
        chart.level(TOP + ROW / 2, "Baseline applicant", sum.baseline());
        chart.stepsToLevel(
                TOP + ROW / 2, sum.baseline(), sum.steps(), VALUE_X, sum.higherIsSafer() ? "Points" : "Score");
        chart.cutoffs(cutoffs);
        sequel.ifPresent(more -> chart.sequel(more, sum.score()));
        return chart.canvas;
    }

    /** Draws the steps in the rows under {@code y}, and then the level that they reach. */
    private void stepsToLevel(double y, long start, List<Step> steps, double labelsEnd, String level) {
        double at = y;
        long total = start;
        for (Step step : steps) {
            at += ROW;
            step(at, step, total, labelsEnd);
            total += step.points();
        }
        connect(at + ROW, total);
        level(at + ROW, level, total);
    }

    private void sequel(Sequel sequel, long score) {
        double y = scoreBottom + ROW / 2;
        if (!sequel.steps().isEmpty()) {
            connect(y, score);
            stepsToLevel(y, score, sequel.steps(), BARS_LEFT, sequel.level());
        }
        // The sentence may run on under the bars, so it covers the lines there.
        double room = TOTAL_X - MARGIN;
        canvas.add(Canvas.box(
                        MARGIN - 6,
                        y - 8,
                        MARGIN + Math.min(room, Canvas.width(sequel.heading())),
                        y + 8,
                        Colour.PAPER.hex()))
                .add(Canvas.label(MARGIN, y, Anchor.START, Colour.MODEL, sequel.heading(), room));
    }

    /** The names of two cutoffs run away from each other. */
    private void cutoffs(List<Cutoff> cutoffs) {
        double lowest = cutoffs.stream().mapToDouble(Cutoff::at).min().orElse(0);
        for (Cutoff cutoff : cutoffs) {
            double at = x.at(cutoff.at());
            Anchor anchor = cutoffs.size() == 1 ? Anchor.MIDDLE : (cutoff.at() == lowest ? Anchor.END : Anchor.START);
            double gap = cutoffs.size() == 1 ? 0 : (cutoff.at() == lowest ? -3 : 3);
            canvas.add(Canvas.line(at, TOP, at, bottom + 3, Colour.MODEL).with("stroke-dasharray", "4 3"))
                    .add(Canvas.label(
                            at + gap, bottom + 26, anchor, Colour.MODEL, cutoff.label(), 2 * (WIDTH - BARS_RIGHT)));
        }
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
                .add(wash(TOP + ROW))
                .add(wash(scoreBottom));
        if (bottom > scoreBottom + ROW) {
            canvas.add(wash(bottom));
        }
        for (double tick : x.ticks()) {
            canvas.add(Canvas.line(x.at(tick), TOP, x.at(tick), bottom, Colour.GRID))
                    .add(Canvas.text(x.at(tick), bottom + 11, Anchor.MIDDLE, Colour.MUTED, Numerals.brief(tick)));
        }
        for (int line = 0; line < footnotes.size(); line++) {
            canvas.add(Canvas.text(MARGIN, footnotesTop + 16 * line, Anchor.START, Colour.MUTED, footnotes.get(line))
                    .with("font-size", 10.5));
        }
    }

    private static Tag wash(double rowBottom) {
        return Canvas.box(MARGIN - 6, rowBottom - ROW, TOTAL_X + 6, rowBottom, Colour.WASH.hex());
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

    private void step(double y, Step step, long before, double labelsEnd) {
        long after = before + step.points();
        Colour colour = step.ofFeatures() ? colour(step.points()) : Colour.NEUTRAL;
        Colour ink = step.ofFeatures() ? Colour.INK : Colour.MUTED;
        connect(y, before);
        canvas.add(Canvas.label(MARGIN, y, Anchor.START, ink, step.label(), labelsEnd - MARGIN - 8))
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
