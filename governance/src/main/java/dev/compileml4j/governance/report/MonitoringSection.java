package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.ActionRates;
import dev.compileml4j.governance.monitor.Alert;
import dev.compileml4j.governance.monitor.DriftVerdict;
import dev.compileml4j.governance.monitor.Population;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.monitor.Slice;
import dev.compileml4j.governance.monitor.Stability;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.chart.ShareChart;
import dev.compileml4j.governance.report.chart.ShareChart.Series;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How the current rows differ from a reference, as a whole, over time and by segment. */
final class MonitoringSection {
    private static final int FEATURES_SHOWN = 20;
    private static final int ALERTS_RAISED = 5;
    private static final double MODERATE_PSI = 0.1;
    private static final double LARGE_PSI = 0.25;

    private MonitoringSection() {}

    /** The later table is empty if the report's own table is compared with the record of training */
    static Section of(PopulationShift drift, String ownTable, Optional<String> laterTable) {
        HtmlTable populations = new HtmlTable(
                "<Population", "Rows", "Mean raw score", "Mean PD", "Bad rate", "Gini", "KS", "Under the baseline");
        addPopulation(populations, laterTable.isPresent() ? "Reference" : "Training", drift.reference());
        addPopulation(populations, "Current", drift.current());
        Section section = new Section("monitoring", "Monitoring")
                .lead(drift.verdict().summary() + " The current rows, in " + laterTable.orElse(ownTable)
                        + ", are compared with "
                        + (laterTable.isPresent()
                                ? "the reference rows, in " + ownTable
                                : "the artifact's record of training")
                        + ". By convention, a population stability index (PSI) under " + MODERATE_PSI
                        + " is stable, and one over " + LARGE_PSI + " is a large shift.");
        raise(section, drift.verdict());
        section.table(populations);
        drift.weightNote().ifPresent(section::note);
        drift.verdict().gaps().forEach(section::note);
        drift.line()
                .ifPresent(line ->
                        section.table(actions(drift, line)).note(LineWords.of(line) + " Brackets hold 95% intervals."));
        new SliceFigures(drift).addTo(section);
        List<Tag> details = new ArrayList<>(List.of(bands(drift.whole().bands())));
        drift.whole().scoreShift().ifPresent(gap -> details.add(GapFigure.of("What moved the score", gap)));
        if (!drift.whole().features().isEmpty()) {
            details.add(features(drift.whole()));
        }
        drift.current()
                .calibration()
                .ifPresent(outcomes ->
                        details.add(PerformanceSection.calibration("Calibration on the current rows", outcomes)));
        section.twoAcross(details);
        List<PopulationShift.Input> unusual = drift.inputs().stream()
                .filter(input -> rates(input)
                        .flatMap(Optional::stream)
                        .anyMatch(rates ->
                                rates.reference().map(Proportion::count).orElse(0L)
                                                + rates.current().count()
                                        > 0))
                .sorted(Comparator.comparingLong(input -> -unusualRows(input)))
                .toList();
        if (unusual.isEmpty()) {
            return section.note("No missing value, unseen category or number outside a recorded range was found.");
        }
        HtmlTable table = new HtmlTable("<Column", "Missing", "Rare or unseen", "Out of range");
        unusual.stream()
                .limit(FEATURES_SHOWN)
                .forEach(input -> table.row(
                        Stream.concat(Stream.of(input.column()), rates(input).map(MonitoringSection::change))
                                .toArray(String[]::new)));
        section.heading("Unusual values, from reference to current").table(table);
        return unusual.size() > FEATURES_SHOWN
                ? section.note("Of " + unusual.size() + " such columns, these " + FEATURES_SHOWN
                        + " have the most in the current rows.")
                : section;
    }

    private static long unusualRows(PopulationShift.Input input) {
        return rates(input)
                .flatMap(Optional::stream)
                .mapToLong(rates -> rates.current().count())
                .sum();
    }

    /** A model that has stopped ranking or predicting needs action, and a population that has moved needs a look. The page reports a broken feed itself. */
    private static void raise(Section section, DriftVerdict verdict) {
        List<Alert> leading = verdict.leading(ALERTS_RAISED);
        for (Alert alert : leading) {
            switch (alert.cause()) {
                case GINI_DROP, MISCALIBRATION -> section.mustAct(alert.message());
                case SCORE_SHIFT, FEATURE_SHIFT -> section.review(alert.message());
                case BROKEN_FEED -> {}
            }
        }
        leading.forEach(alert -> section.warning(alert.message()));
        if (leading.size() < verdict.alerts().size()) {
            section.note("Monitoring this table on its own lists the other alerts too.");
        }
    }

    private static Stream<Optional<PopulationShift.Rates>> rates(PopulationShift.Input input) {
        return Stream.of(Optional.of(input.missing()), Optional.of(input.unseen()), input.outOfRange());
    }

    private static String change(Optional<PopulationShift.Rates> rates) {
        return rates.map(both -> both.reference().map(MonitoringSection::share).orElse(Numerals.NONE) + " → "
                        + share(both.current()))
                .orElse(Numerals.NONE);
    }

    /** A few rows among many must not read as none. */
    private static String share(Proportion odd) {
        double share = odd.rate().map(Interval::value).orElse(Double.NaN);
        return share > 0 && share < 0.001 ? "under 0.1%" : Numerals.percent(share, 1);
    }

    private static void addPopulation(HtmlTable table, String name, Population population) {
        double badRate =
                population.calibration().map(found -> found.observed().value()).orElse(Double.NaN);
        table.row(
                name,
                Numerals.whole(population.rows()),
                Numerals.fixed(population.meanPoints(), 2),
                Numerals.percent(population.meanPd(), 2),
                Numerals.percent(badRate, 2),
                SliceFigures.gini(population),
                SliceFigures.ks(population),
                Numerals.percent(population.baselineRank(), 1));
    }

    private static HtmlTable actions(PopulationShift drift, ApprovalLine line) {
        HtmlTable table = line.refers()
                ? new HtmlTable("<Population", "Approved", "Referred", "Declined")
                : new HtmlTable("<Population", "Approved", "Declined");
        drift.reference().actions().ifPresent(rates -> addActions(table, "Reference", rates, line));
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

    private static Tag bands(Stability bands) {
        List<Stability.Bin> bins = bands.bins();
        List<Series> series = List.of(
                new Series("Reference", Colour.NEUTRAL, band -> bins.get(band).referenceShare()),
                new Series("Current", Colour.MODEL, band -> bins.get(band).currentShare()));
        List<String> labels = bins.stream().map(Stability.Bin::label).toList();
        String detail = "PSI " + Numerals.fixed(bands.psi(), 3) + ": " + reading(bands);
        return Section.figure("Rows by band", detail, ShareChart.byBand("Share of rows", labels, series));
    }

    private static Tag features(Slice whole) {
        HtmlTable table = new HtmlTable("<Feature", "PSI", "<Reading");
        whole.leastStableFirst().stream()
                .limit(FEATURES_SHOWN)
                .forEach(feature -> table.row(
                        feature.label(), Numerals.fixed(feature.stability().psi(), 3), reading(feature.stability())));
        int count = whole.features().size();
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
