package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.chart.BarChart;
import dev.compileml4j.governance.report.chart.BarChart.Bar;
import dev.compileml4j.governance.report.chart.StepChart;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.model.MainEffect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Each feature's own effect: steps for a quantity, bars for categories, and a table of the flags. */
final class EffectsSection {
    private static final int FEATURES_SHOWN = 60;
    private static final int CATEGORIES_SHOWN = 12;

    private final TableProfile profile;

    private EffectsSection(TableProfile profile) {
        this.profile = profile;
    }

    static Section of(TableProfile profile) {
        List<FeatureUsage> flags = new ArrayList<>();
        List<FeatureUsage> others = new ArrayList<>();
        List<String> unused = new ArrayList<>();
        for (FeatureUsage each : profile.drivers()) {
            if (each.effect.bins() == 1) {
                unused.add(each.label);
            } else if (profile.words.isFlag(each.feature)) {
                flags.add(each);
            } else {
                others.add(each);
            }
        }
        List<FeatureUsage> charted = others.stream().limit(FEATURES_SHOWN).toList();
        EffectsSection effects = new EffectsSection(profile);
        Section section = new Section("effects", "Effects")
                .lead("The points that each feature adds when it alone leaves its baseline, strongest first and each on"
                        + " its own scale. Orange raises the risk and blue lowers it. The more rows a step holds, the"
                        + " wider it is drawn. Axis values are rounded; the scorecard has them in full.")
                .threeAcross(charted.stream().map(effects::figure).toList());
        if (others.size() > charted.size()) {
            section.note("These are the strongest " + charted.size() + " of " + others.size() + " features.");
        }
        if (!flags.isEmpty()) {
            section.heading("Missing and special values").table(effects.flags(flags));
        }
        return unused.isEmpty() ? section : section.note("No tree uses: " + String.join(", ", unused) + ".");
    }

    private Tag figure(FeatureUsage feature) {
        List<String> levels = profile.words.levels(feature.feature);
        double baseline = profile.content.features().baseline().get(feature.feature);
        String missing = feature.missingRows() == 0 ? "" : "; no value in " + share(feature.missingRows()) + " of rows";
        if (levels.isEmpty()) {
            String start = "Baseline " + profile.words.withUnit(feature.feature, Numerals.brief(baseline));
            return Section.figure(feature.label, start + missing, steps(feature));
        }
        String which = levels.size() > CATEGORIES_SHOWN
                ? "The commonest " + CATEGORIES_SHOWN + " of " + levels.size() + " categories"
                : "By category";
        return Section.figure(feature.label, which + missing, bars(feature, levels));
    }

    private Tag steps(FeatureUsage feature) {
        MainEffect effect = feature.effect;
        List<StepChart.Step> steps = IntStream.range(0, effect.bins())
                .mapToObj(bin ->
                        new StepChart.Step(effect.upTo(bin), profile.points(effect.value(bin)), feature.rowsInBin(bin)))
                .toList();
        return StepChart.draw("Points by " + feature.label, steps);
    }

    private Tag bars(FeatureUsage feature, List<String> levels) {
        List<Bar> bars = IntStream.range(0, levels.size())
                .boxed()
                .sorted(Comparator.comparingLong(code -> -feature.rowsAtLevel(code)))
                .limit(CATEGORIES_SHOWN)
                .sorted()
                .map(code -> Bar.ofPoints(levels.get(code), pointsAt(feature, code), 1))
                .toList();
        return BarChart.draw("Points by " + feature.label, StepChart.WIDTH, bars);
    }

    private HtmlTable flags(List<FeatureUsage> flags) {
        HtmlTable table = new HtmlTable("<Flag", "Rows flagged", "Share", "Points if flagged", "Points if not");
        for (FeatureUsage flag : flags) {
            table.row(
                    flag.label,
                    Numerals.whole(flag.rowsAtLevel(1)),
                    share(flag.rowsAtLevel(1)),
                    Numerals.signed(pointsAt(flag, 1), 1),
                    Numerals.signed(pointsAt(flag, 0), 1));
        }
        return table;
    }

    private double pointsAt(FeatureUsage feature, int code) {
        return profile.points(feature.effect.valueAt(code));
    }

    private String share(long rows) {
        return Numerals.percent(rows / (double) profile.rows(), 1);
    }
}
