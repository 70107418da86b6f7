package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.ActionRates;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.monitor.Stability;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.chart.ShareChart;
import dev.compileml4j.governance.report.chart.ShareChart.Series;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.stats.inference.Proportion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How a later population differs from the report's own. */
final class MonitoringSection {
    private static final int FEATURES_SHOWN = 20;
    private static final double MODERATE_PSI = 0.1;
    private static final double LARGE_PSI = 0.25;

    private MonitoringSection() {}

    static Section of(PopulationShift drift, String referenceName, String currentName) {
        HtmlTable populations = new HtmlTable(
                "<Population", "Rows", "Mean raw score", "Mean PD", "Bad rate", "Rows under the baseline");
        addPopulation(populations, "Reference", drift.reference());
        addPopulation(populations, "Current", drift.current());
        Section section = new Section("monitoring", "Monitoring")
                .lead("The current rows, in " + currentName + ", against the reference rows, in " + referenceName
                        + ". By convention, a population stability index (PSI) under " + MODERATE_PSI
                        + " is stable, and one over " + LARGE_PSI + " is a large shift.")
                .table(populations);
        drift.line()
                .ifPresent(line ->
                        section.table(actions(drift, line)).note(LineWords.of(line) + " Brackets hold 95% intervals."));
        section.twoAcross(List.of(bands(drift), GapFigure.of("What moved the score", drift.scoreShift())));
        List<Tag> details = new ArrayList<>(List.of(features(drift)));
        drift.current()
                .calibration()
                .ifPresent(outcomes ->
                        details.add(PerformanceSection.calibration("Calibration on the current rows", outcomes)));
        section.twoAcross(details);
        List<PopulationShift.Input> unusual = drift.inputs().stream()
                .filter(input -> rates(input)
                        .flatMap(Optional::stream)
                        .anyMatch(rates ->
                                rates.reference().count() + rates.current().count() > 0))
                .toList();
        if (unusual.isEmpty()) {
            return section.note(
                    "Neither table has a missing value, an unseen category or a number outside a recorded range.");
        }
        HtmlTable table = new HtmlTable("<Column", "Missing", "Rare or unseen", "Out of range");
        unusual.forEach(input ->
                table.row(Stream.concat(Stream.of(input.column()), rates(input).map(MonitoringSection::change))
                        .toArray(String[]::new)));
        return section.heading("Unusual values, from reference to current").table(table);
    }

    private static Stream<Optional<PopulationShift.Rates>> rates(PopulationShift.Input input) {
        return Stream.of(Optional.of(input.missing()), Optional.of(input.unseen()), input.outOfRange());
    }

    private static String change(Optional<PopulationShift.Rates> rates) {
        return rates.map(both -> share(both.reference()) + " → " + share(both.current()))
                .orElse(Numerals.NONE);
    }

    /** A few rows among many must not read as none. */
    private static String share(Proportion odd) {
        return odd.count() > 0 && 1000 * odd.count() < odd.total() ? "under 0.1%" : Numerals.share(odd);
    }

    private static void addPopulation(HtmlTable table, String name, PopulationShift.Population population) {
        double badRate =
                population.calibration().map(found -> found.observed().value()).orElse(Double.NaN);
        table.row(
                name,
                Numerals.whole(population.rows()),
                Numerals.fixed(population.meanPoints(), 2),
                Numerals.percent(population.meanPd(), 2),
                Numerals.percent(badRate, 2),
                Numerals.percent(population.baselineRank(), 1));
    }

    private static HtmlTable actions(PopulationShift drift, ApprovalLine line) {
        HtmlTable table = line.refers()
                ? new HtmlTable("<Population", "Approved", "Referred", "Declined")
                : new HtmlTable("<Population", "Approved", "Declined");
        addActions(table, "Reference", drift.reference().actions().orElseThrow(), line);
        addActions(table, "Current", drift.current().actions().orElseThrow(), line);
        return table;
    }

    private static void addActions(HtmlTable table, String name, ActionRates rates, ApprovalLine line) {
        Stream<Proportion> shown = line.refers()
                ? Stream.of(rates.approved(), rates.referred(), rates.declined())
                : Stream.of(rates.approved(), rates.declined());
        table.row(Stream.concat(Stream.of(name), shown.map(Numerals::withInterval))
                .toArray(String[]::new));
    }

    private static Tag bands(PopulationShift drift) {
        List<Stability.Bin> bins = drift.bands().bins();
        double before = (double) drift.reference().rows();
        double after = (double) drift.current().rows();
        List<Series> series = List.of(
                new Series("Reference", Colour.NEUTRAL, band -> bins.get(band).referenceRows() / before),
                new Series("Current", Colour.MODEL, band -> bins.get(band).currentRows() / after));
        List<String> labels = bins.stream().map(Stability.Bin::label).toList();
        String detail = "PSI " + Numerals.fixed(drift.bands().psi(), 3) + ": " + reading(drift.bands());
        return Section.figure("Rows by band", detail, ShareChart.byBand("Share of rows", labels, series));
    }

    private static Tag features(PopulationShift drift) {
        HtmlTable table = new HtmlTable("<Feature", "PSI", "<Reading");
        drift.features().stream()
                .sorted(Comparator.comparingDouble(
                        feature -> -feature.stability().psi()))
                .limit(FEATURES_SHOWN)
                .forEach(feature -> table.row(
                        feature.label(), Numerals.fixed(feature.stability().psi(), 3), reading(feature.stability())));
        int count = drift.features().size();
        String which = count > FEATURES_SHOWN
                ? "The least stable " + FEATURES_SHOWN + " of " + count
                : "The least stable first";
        return Section.figure("Stability of the features", which, table.toTag());
    }

    private static String reading(Stability stability) {
        if (stability.psi() < MODERATE_PSI) {
            return "stable";
        } else if (stability.psi() <= stability.chancePsi()) {
            return "too few rows to tell";
        }
        return stability.psi() > LARGE_PSI ? "large shift" : "moderate shift";
    }
}
