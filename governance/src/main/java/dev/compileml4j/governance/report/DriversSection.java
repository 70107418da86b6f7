package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.chart.BarChart;
import dev.compileml4j.governance.report.chart.BarChart.Bar;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.Comparator;
import java.util.List;

/** Which features move the scores most, and which are given most often as the reason. */
final class DriversSection {
    private static final int SHOWN = 20;

    private DriversSection() {}

    static Section of(TableProfile profile) {
        double weight = profile.weight();
        List<FeatureUsage> drivers = profile.drivers();
        List<Bar> sizes = drivers.stream()
                .limit(SHOWN)
                .map(each -> {
                    double points = profile.points(each.absoluteMicro() / weight);
                    return new Bar(each.label, points, Numerals.fixed(points, 1), Colour.MODEL);
                })
                .toList();
        List<Bar> reasons = drivers.stream()
                .filter(each -> each.leadingWeight() > 0)
                .sorted(Comparator.comparingDouble(each -> -each.leadingWeight()))
                .limit(SHOWN)
                .map(each -> {
                    double share = each.leadingWeight() / weight;
                    return new Bar(each.label, share, Numerals.percent(share, 1), Colour.RAISES_RISK);
                })
                .toList();
        Tag sizeChart = BarChart.draw("Mean size of each feature’s contribution", Section.HALF_WIDTH, sizes);
        Tag reasonChart =
                BarChart.draw("How often each feature is the first adverse reason", Section.HALF_WIDTH, reasons);
        Section section = new Section("drivers", "Drivers")
                .lead("A feature’s contribution is how far it moves an applicant’s score from the baseline applicant’s,"
                        + " with half of each interaction that it takes part in."
                        + profile.weighted("Means and shares"))
                .twoAcross(List.of(
                        Section.figure(
                                "Size of the contribution", "Mean over all rows, in points, up or down", sizeChart),
                        Section.figure(
                                "First adverse reason",
                                "Share of all rows in which the feature is that reason",
                                reasonChart)));
        return drivers.size() > SHOWN
                ? section.note("Each chart shows at most " + SHOWN + " of the " + drivers.size() + " features.")
                : section;
    }
}
