package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.cutoffs.CutoffCurve;
import dev.compileml4j.governance.cutoffs.CutoffMeasure;
import dev.compileml4j.governance.report.chart.Canvas.Anchor;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.scan.ApprovalLine;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Figures against the approval rate, with the cutoff as a dashed line and the referral zone shaded. */
public final class CutoffChart {
    private static final int STEPS = 100;

    private final CutoffCurve curve;
    private final List<Long> cutoffs;

    public CutoffChart(CutoffCurve curve) {
        this.curve = curve;
        this.cutoffs = curve.withMarked(
                Stream.concat(Stream.of(0L), curve.evenlySpaced(STEPS).stream()).toList());
    }

    /** The measures are all shares, or all amounts. Those that the curve lacks are left out. */
    public Tag draw(String yTitle, CutoffMeasure... wanted) {
        List<CutoffMeasure> measures =
                Stream.of(wanted).filter(curve.basis()::has).toList();
        double highest = measures.stream()
                .flatMapToDouble(measure -> cutoffs.stream().mapToDouble(cutoff -> curve.figure(measure, cutoff)))
                .filter(Double::isFinite)
                .reduce(0, Math::max);
        Plot plot = new Plot("Approval rate", yTitle, highest, wanted[0].isAmount() ? Numerals::brief : Plot::percent);
        Scale x = plot.sharesAcross(1);
        // Bads caught falls from the top left, and the others rise from the bottom left.
        double clearY = wanted[0] == CutoffMeasure.BADS_CAUGHT ? Plot.BOTTOM - 10 : Plot.TOP + 10;
        curve.line().ifPresent(line -> mark(plot, x, line, clearY));
        measures.forEach(measure -> trace(plot, x, measure));
        return plot.canvas;
    }

    private void trace(Plot plot, Scale x, CutoffMeasure measure) {
        Colour colour = measure.needsOutcomes() ? Colour.RAISES_RISK : Colour.MODEL;
        LongToDoubleFunction up = cutoff -> plot.y.at(curve.figure(measure, cutoff));
        String path = cutoffs.stream()
                .filter(cutoff -> Double.isFinite(up.applyAsDouble(cutoff)))
                .map(cutoff -> Tag.coordinate(across(x, cutoff)) + " " + Tag.coordinate(up.applyAsDouble(cutoff)))
                .collect(Collectors.joining("L"));
        if (!path.isEmpty()) {
            plot.canvas.add(Canvas.outline("M" + path, colour, 2).with("stroke-linejoin", "round"));
        }
        curve.line()
                .map(ApprovalLine::referFrom)
                .filter(end -> Double.isFinite(up.applyAsDouble(end)))
                .ifPresent(end -> plot.canvas.add(Canvas.dot(across(x, end), up.applyAsDouble(end), colour)));
        plot.legend(colour, measure.heading());
    }

    private void mark(Plot plot, Scale x, ApprovalLine line, double labelY) {
        double from = across(x, line.referFrom());
        double to = across(x, line.cutoff());
        if (line.refers()) {
            plot.canvas.add(Canvas.box(from, Plot.TOP, to, Plot.BOTTOM, Colour.NEUTRAL.hex())
                    .with("fill-opacity", "0.35"));
        }
        String label = line.refers()
                ? "Refer from " + Numerals.whole(line.referFrom()) + ", cutoff " + Numerals.whole(line.cutoff())
                : "Cutoff " + Numerals.whole(line.cutoff());
        boolean fitsBefore = to - Canvas.width(label) > Plot.LEFT + 10;
        plot.canvas
                .add(Canvas.line(to, Plot.TOP, to, Plot.BOTTOM, Colour.INK).with("stroke-dasharray", "4 3"))
                .add(Canvas.text(
                        fitsBefore ? to - 5 : to + 5,
                        labelY,
                        fitsBefore ? Anchor.END : Anchor.START,
                        Colour.INK,
                        label));
    }

    private double across(Scale x, long cutoff) {
        return x.at(curve.figure(CutoffMeasure.APPROVAL_RATE, cutoff));
    }
}
