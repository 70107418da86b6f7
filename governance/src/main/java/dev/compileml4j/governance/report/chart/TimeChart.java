package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.stats.inference.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Figures by period, as lines or columns. A period that lacks a figure leaves a gap. */
public final class TimeChart {
    private static final double MIDDLE = 0.5;
    private static final double GAP_BETWEEN_LABELS = 12;
    private static final double WIDEST_LABEL = 90;

    /** Closer dots than this would hide the line. */
    private static final double ROOM_FOR_A_DOT = 9;

    private final List<String> periods;
    private final String yTitle;
    private final DoubleFunction<String> tickText;
    private final List<Trace> traces = new ArrayList<>();

    private enum Form {
        COLUMNS,
        LINE,
        DASHES
    }

    /** The interval of a bare figure is a point. */
    private record Trace(Form form, String name, Colour colour, List<Interval> figures) {}

    private TimeChart(List<String> periods, String yTitle, DoubleFunction<String> tickText) {
        this.periods = List.copyOf(periods);
        this.yTitle = yTitle;
        this.tickText = tickText;
    }

    public static TimeChart ofNumbers(List<String> periods, String yTitle) {
        return new TimeChart(periods, yTitle, Numerals::brief);
    }

    public static TimeChart ofShares(List<String> periods, String yTitle) {
        return new TimeChart(periods, yTitle, Plot::percent);
    }

    public TimeChart columns(String name, Colour colour, IntToDoubleFunction figure) {
        return add(Form.COLUMNS, name, colour, bare(figure));
    }

    /** NaN is no figure. */
    public TimeChart line(String name, Colour colour, IntToDoubleFunction figure) {
        return add(Form.LINE, name, colour, bare(figure));
    }

    /** For what the lines are read against. */
    public TimeChart dashes(String name, Colour colour, IntToDoubleFunction figure) {
        return add(Form.DASHES, name, colour, bare(figure));
    }

    /** A line with a whisker in each period. */
    public TimeChart intervals(String name, Colour colour, IntFunction<Optional<Interval>> figure) {
        return add(Form.LINE, name, colour, period -> figure.apply(period).orElse(point(Double.NaN)));
    }

    private static IntFunction<Interval> bare(IntToDoubleFunction figure) {
        return period -> point(figure.applyAsDouble(period));
    }

    private static Interval point(double value) {
        return new Interval(value, value, value);
    }

    private TimeChart add(Form form, String name, Colour colour, IntFunction<Interval> figure) {
        List<Interval> figures =
                IntStream.range(0, periods.size()).mapToObj(figure).toList();
        if (figures.stream().anyMatch(each -> Double.isFinite(each.value()))) {
            traces.add(new Trace(form, name, colour, figures));
        }
        return this;
    }

    public Tag draw() {
        List<Interval> all = traces.stream()
                .flatMap(trace -> trace.figures().stream())
                .filter(figure -> Double.isFinite(figure.value()))
                .toList();
        Plot plot = new Plot(
                "Period",
                yTitle,
                all.stream().mapToDouble(Interval::value).reduce(0, Math::min),
                all.stream().mapToDouble(Interval::upper).reduce(0, Math::max),
                tickText);
        Scale x = new Scale(0, periods.size(), Plot.LEFT, Plot.RIGHT);
        double slot = x.at(1) - x.at(0);
        double room = Math.max(slot, Math.min(WIDEST_LABEL, Canvas.widest(periods.stream())) + GAP_BETWEEN_LABELS);
        int every = (int) Math.ceil(room / slot);
        for (int period = 0; period < periods.size(); period += every) {
            double at = x.at(period + MIDDLE);
            if (period == 0 || every == 1 || at + room / 2 <= Plot.RIGHT + 2 * GAP_BETWEEN_LABELS) {
                plot.canvas.add(Canvas.line(at, Plot.BOTTOM, at, Plot.BOTTOM + 4, Colour.NEUTRAL));
                plot.xLabel(at, periods.get(period), room - GAP_BETWEEN_LABELS / 2);
            }
        }
        for (Trace trace : traces) {
            if (trace.form() == Form.COLUMNS) {
                drawColumns(plot, x, trace);
            } else {
                drawLine(plot, x, trace, slot >= ROOM_FOR_A_DOT);
            }
            plot.legend(trace.colour(), trace.name());
        }
        return plot.canvas;
    }

    private void drawColumns(Plot plot, Scale x, Trace trace) {
        for (int period = 0; period < periods.size(); period++) {
            double top = plot.y.at(trace.figures().get(period).value());
            plot.canvas.add(Canvas.box(
                    x.at(period + 0.15),
                    top,
                    x.at(period + 0.85),
                    plot.y.at(0),
                    trace.colour().hex()));
        }
    }

    private void drawLine(Plot plot, Scale x, Trace trace, boolean dotted) {
        StringBuilder path = new StringBuilder();
        IntPredicate known = period -> period >= 0
                && period < periods.size()
                && Double.isFinite(trace.figures().get(period).value());
        IntStream.range(0, periods.size()).filter(known).forEach(period -> {
            Interval figure = trace.figures().get(period);
            double across = x.at(period + MIDDLE);
            double up = plot.y.at(figure.value());
            path.append(known.test(period - 1) ? "L" : "M")
                    .append(Tag.coordinate(across))
                    .append(' ')
                    .append(Tag.coordinate(up));
            if (figure.lower() < figure.upper()) {
                double foot = Math.min(Plot.BOTTOM, plot.y.at(figure.lower()));
                plot.canvas.add(Canvas.line(across, foot, across, plot.y.at(figure.upper()), trace.colour()));
            }
            boolean alone = !known.test(period - 1) && !known.test(period + 1);
            if (alone || (dotted && trace.form() == Form.LINE)) {
                plot.canvas.add(Canvas.dot(across, up, trace.colour()));
            }
        });
        Tag line = Canvas.outline(path, trace.colour(), trace.form() == Form.LINE ? 2 : 1.5)
                .with("stroke-linejoin", "round");
        plot.canvas.add(trace.form() == Form.DASHES ? line.with("stroke-dasharray", "4 3") : line);
    }
}
