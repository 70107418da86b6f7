package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.chart.Canvas.Anchor;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A number's points, bin by bin, with a dot for each observed bad rate. A bin is as wide as its share of rows, which tames
 * a skewed number.
 */
public final class StepChart {

    private static final double HEIGHT = 160;
    private static final double TOP = 7;
    private static final double LEFT = 34;
    private static final double BOTTOM = HEIGHT - 22;
    private static final double LABEL_GAP = 10;

    /** The part of the axis that all bins share equally, so that one with no rows still shows. */
    private static final double EVEN_PART = 0.2;

    /** A bin, whose upper bound {@code upTo} is ignored for the last. */
    public record Step(double upTo, double points, Colour colour, long rows, double share, OptionalDouble badRate) {}

    private StepChart() {}

    public static Tag draw(String description, double width, List<Step> steps) {
        double leastPoints = steps.stream().mapToDouble(Step::points).min().orElse(0);
        double mostPoints = steps.stream().mapToDouble(Step::points).max().orElse(0);
        Tag canvas = Canvas.picture(width, HEIGHT, description);
        OptionalDouble worst =
                steps.stream().flatMapToDouble(step -> step.badRate().stream()).max();
        double end = worst.isPresent() ? width - LEFT : width;
        Scale rate = new Scale(0, worst.orElse(1), BOTTOM, TOP).rounded();
        for (double tick : worst.isPresent() ? rate.ticks() : List.<Double>of()) {
            canvas.add(
                    Canvas.text(end + 5, rate.at(tick), Anchor.START, Colour.MODEL, Numerals.brief(100 * tick) + "%"));
        }
        List<Tag> dots = new ArrayList<>();
        Scale y = new Scale(Math.min(0, leastPoints), Math.max(0, mostPoints), BOTTOM, TOP).rounded();
        for (double tick : y.ticks()) {
            canvas.add(Canvas.line(LEFT, y.at(tick), end, y.at(tick), tick == 0 ? Colour.NEUTRAL : Colour.GRID))
                    .add(Canvas.text(LEFT - 5, y.at(tick), Anchor.END, Colour.MUTED, Numerals.brief(tick)));
        }
        double shares = steps.stream().mapToDouble(Step::share).sum();
        StringBuilder outline = new StringBuilder("M" + Tag.coordinate(LEFT) + " ")
                .append(Tag.coordinate(y.at(steps.get(0).points())));
        double left = LEFT;
        double labelsEnd = 0;
        for (int bin = 0; bin < steps.size(); bin++) {
            Step step = steps.get(bin);
            double share = shares == 0 ? 1.0 / steps.size() : step.share() / shares;
            double right = left + (end - LEFT) * ((1 - EVEN_PART) * share + EVEN_PART / steps.size());
            String fill = step.colour().tint(0.55);
            canvas.add(
                    Canvas.box(left, y.at(0), right, y.at(step.points()), fill).with("shape-rendering", "crispEdges"));
            outline.append('V').append(Tag.coordinate(y.at(step.points())));
            outline.append('H').append(Tag.coordinate(right));
            // An edge between bins is labelled only where the label fits, and clears the one before it.
            String edge = Numerals.brief(step.upTo());
            double half = Canvas.width(edge) / 2;
            if (bin < steps.size() - 1 && right - half >= labelsEnd && right + half <= end) {
                canvas.add(Canvas.line(right, BOTTOM, right, BOTTOM + 4, Colour.MUTED))
                        .add(Canvas.text(right, BOTTOM + 13, Anchor.MIDDLE, Colour.MUTED, edge));
                labelsEnd = right + half + LABEL_GAP;
            }
            if (step.badRate().isPresent()) {
                double badRate = step.badRate().getAsDouble();
                dots.add(Canvas.dot((left + right) / 2, rate.at(badRate), Colour.MODEL)
                        .add(Tag.of("title", Numerals.percent(badRate, 1) + " bad of " + Numerals.whole(step.rows()))));
            }
            left = right;
        }
        return canvas.add(Canvas.outline(outline, Colour.INK, 1.2)).addAll(dots);
    }
}
