package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.chart.Canvas.Anchor;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.List;

/** A numeric feature's points, bin by bin. A bin is as wide as its share of rows, which tames a skewed feature. */
public final class StepChart {
    public static final double WIDTH = 276;

    private static final double HEIGHT = 150;
    private static final double LEFT = 34;
    private static final double BOTTOM = HEIGHT - 22;

    /** The part of the axis that all bins share equally, so that one with no rows still shows. */
    private static final double EVEN_PART = 0.2;

    /** A bin, whose upper bound {@code upTo} is ignored for the last. */
    public record Step(double upTo, double points, long rows) {}

    private StepChart() {}

    public static Tag draw(String description, List<Step> steps) {
        double leastPoints = steps.stream().mapToDouble(Step::points).min().orElse(0);
        double mostPoints = steps.stream().mapToDouble(Step::points).max().orElse(0);
        Canvas canvas = new Canvas(WIDTH, HEIGHT, description);
        Scale y = new Scale(Math.min(0, leastPoints), Math.max(0, mostPoints), BOTTOM, 7).rounded();
        for (double tick : y.ticks()) {
            canvas.add(Canvas.line(LEFT, y.at(tick), WIDTH, y.at(tick), tick == 0 ? Colour.NEUTRAL : Colour.GRID))
                    .add(Canvas.text(LEFT - 5, y.at(tick), Anchor.END, Colour.MUTED, Numerals.brief(tick)));
        }
        long rows = steps.stream().mapToLong(Step::rows).sum();
        EdgeLabels edges = new EdgeLabels(canvas, BOTTOM, WIDTH);
        StringBuilder outline = new StringBuilder("M" + Tag.coordinate(LEFT) + " ")
                .append(Tag.coordinate(y.at(steps.get(0).points())));
        double left = LEFT;
        for (int bin = 0; bin < steps.size(); bin++) {
            Step step = steps.get(bin);
            double share = rows == 0 ? 1.0 / steps.size() : step.rows() / (double) rows;
            double right = left + (WIDTH - LEFT) * ((1 - EVEN_PART) * share + EVEN_PART / steps.size());
            String fill = Colour.ofImpact(step.points()).tint(0.55);
            canvas.add(
                    Canvas.box(left, y.at(0), right, y.at(step.points()), fill).with("shape-rendering", "crispEdges"));
            outline.append('V').append(Tag.coordinate(y.at(step.points())));
            outline.append('H').append(Tag.coordinate(right));
            if (bin < steps.size() - 1) {
                edges.offer(right, Numerals.brief(step.upTo()));
            }
            left = right;
        }
        return canvas.add(Tag.of("path")
                        .with("d", outline.toString())
                        .with("fill", "none")
                        .with("stroke", Colour.INK.hex())
                        .with("stroke-width", 1.2))
                .toTag();
    }
}
