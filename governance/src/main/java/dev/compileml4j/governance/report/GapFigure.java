package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.governance.report.chart.BarChart;
import dev.compileml4j.governance.report.chart.BarChart.Bar;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.ArrayList;
import java.util.List;

/** A difference in mean score, split by feature. The bars, before rounding, add up to the total under them. */
final class GapFigure {
    private static final int FEATURES_SHOWN = 10;

    private GapFigure() {}

    static Tag of(String caption, ScoreGap gap) {
        List<ScoreGap.Part> parts = gap.features().stream()
                .filter(part -> part.amount().microNumerator().signum() != 0)
                .toList();
        int shown = parts.size() <= FEATURES_SHOWN + 1 ? parts.size() : FEATURES_SHOWN;
        List<Bar> bars = new ArrayList<>();
        for (ScoreGap.Part part : parts.subList(0, shown)) {
            bars.add(Bar.ofPoints(part.label(), part.amount().points(), 2));
        }
        if (shown < parts.size()) {
            double rest = parts.stream()
                    .skip(shown)
                    .mapToDouble(part -> part.amount().points())
                    .sum();
            bars.add(Bar.ofPoints(Numerals.count(parts.size() - shown, "other feature"), rest, 2));
        }
        if (gap.residual().microNumerator().signum() != 0) {
            bars.add(Bar.ofPoints("Unattributed: deep trees", gap.residual().points(), 2));
        }
        double total = gap.total().points();
        bars.add(new Bar("In all", total, Numerals.signed(total, 2), Colour.INK));
        return Section.figure(
                caption, "Points of mean raw score, by feature", BarChart.draw(caption, Section.HALF_WIDTH, bars));
    }
}
