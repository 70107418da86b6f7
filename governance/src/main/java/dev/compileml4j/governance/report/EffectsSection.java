package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.chart.BarChart;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.chart.StepChart;
import dev.compileml4j.governance.report.markup.Element;
import dev.compileml4j.governance.report.markup.Figures;
import dev.compileml4j.governance.report.markup.Table;
import dev.compileml4j.runtime.tables.FeatureTable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Each feature's own effect: steps for a quantity, bars for categories, and a table of the flags. */
final class EffectsSection {
    private static final int FEATURES_SHOWN = 60;
    private static final int CATEGORIES_SHOWN = 12;

    private final Census census;

    private EffectsSection(Census census) {
        this.census = census;
    }

    static Section of(Census census) {
        List<FeatureCensus> used = census.drivers().stream()
                .filter(each -> each.table().binCount() > 1)
                .toList();
        List<FeatureCensus> flags = used.stream()
                .filter(each -> census.words().isFlag(each.feature()))
                .toList();
        List<FeatureCensus> others = used.stream()
                .filter(each -> !census.words().isFlag(each.feature()))
                .toList();
        List<FeatureCensus> charted = others.stream().limit(FEATURES_SHOWN).toList();
        EffectsSection effects = new EffectsSection(census);
        Section section = new Section("effects", "Effects")
                .lead(
                        "The points that each feature adds when it alone leaves its baseline, strongest first and each on its own scale. Orange"
                                + " raises the risk and blue lowers it. The more rows a step holds, the wider it is drawn."
                                + " Axis values are rounded; the scorecard has them in full.")
                .threeAcross(charted.stream().map(effects::figure).toList());
        if (others.size() > charted.size()) {
            section.note("These are the strongest " + charted.size() + " of " + others.size() + " features.");
        }
        if (!flags.isEmpty()) {
            section.heading("Missing and special values").table(effects.flags(flags));
        }
        List<String> unused = census.drivers().stream()
                .filter(each -> each.table().binCount() == 1)
                .map(effects::label)
                .toList();
        return unused.isEmpty() ? section : section.note("No tree uses: " + String.join(", ", unused) + ".");
    }

    private Element figure(FeatureCensus feature) {
        List<String> levels = census.words().levels(feature.feature());
        double baseline = census.content().features().baseline().get(feature.feature());
        String missing = feature.missingRows() == 0 ? "" : "; no value in " + share(feature.missingRows()) + " of rows";
        if (levels.isEmpty()) {
            String start = "Baseline " + census.words().withUnit(feature.feature(), Figures.brief(baseline));
            return Section.figure(label(feature), start + missing, steps(feature));
        }
        String which = levels.size() > CATEGORIES_SHOWN
                ? "The commonest " + CATEGORIES_SHOWN + " of " + levels.size() + " categories"
                : "By category";
        return Section.figure(label(feature), which + missing, bars(feature, levels));
    }

    private Element steps(FeatureCensus feature) {
        double[] thresholds = feature.table().thresholds();
        long[] effects = feature.table().effectsMicro();
        List<StepChart.Step> steps = IntStream.range(0, effects.length)
                .mapToObj(bin -> new StepChart.Step(
                        bin < thresholds.length ? thresholds[bin] : Double.POSITIVE_INFINITY,
                        census.points((double) effects[bin]),
                        feature.rowsInBin(bin)))
                .toList();
        return StepChart.draw("Points by " + label(feature), steps);
    }

    private Element bars(FeatureCensus feature, List<String> levels) {
        List<BarChart.Bar> bars = IntStream.range(0, levels.size())
                .boxed()
                .sorted(Comparator.comparingLong(code -> -feature.rowsAtLevel(code)))
                .limit(CATEGORIES_SHOWN)
                .sorted()
                .map(code -> {
                    double points = pointsAt(feature, code);
                    return new BarChart.Bar(
                            levels.get(code), points, Figures.signed(points, 1), Colour.ofImpact(points));
                })
                .toList();
        return BarChart.draw("Points by " + label(feature), StepChart.WIDTH, bars);
    }

    private Table flags(List<FeatureCensus> flags) {
        Table table = new Table("<Flag", "Rows flagged", "Share", "Points if flagged", "Points if not");
        for (FeatureCensus flag : flags) {
            table.row(
                    label(flag),
                    Figures.whole(flag.rowsAtLevel(1)),
                    share(flag.rowsAtLevel(1)),
                    Figures.signed(pointsAt(flag, 1), 1),
                    Figures.signed(pointsAt(flag, 0), 1));
        }
        return table;
    }

    private double pointsAt(FeatureCensus feature, int code) {
        FeatureTable table = feature.table();
        return census.points((double) table.effectsMicro()[FeatureCensus.binOf(table.thresholds(), code)]);
    }

    private String label(FeatureCensus feature) {
        return census.content().features().label(feature.feature());
    }

    private String share(long rows) {
        return Figures.percent(rows / (double) census.rows(), 1);
    }
}
