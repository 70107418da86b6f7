package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.chart.BarChart;
import dev.compileml4j.governance.report.chart.BarChart.Bar;
import dev.compileml4j.governance.report.chart.Colour;
import dev.compileml4j.governance.report.chart.StepChart;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.LineEvidence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Each characteristic's effect beside its observed bad rate: steps for ranges, and bars for every other line. */
final class EffectsSection {
    private static final int CHARACTERISTICS_SHOWN = 30;
    private static final int BARS_SHOWN = 12;

    private final TableProfile profile;

    private EffectsSection(TableProfile profile) {
        this.profile = profile;
    }

    /** The card is centred on the table's rows. */
    static Section of(TableProfile profile, Card card) {
        List<Characteristic> moving = card.tables().stream()
                .filter(table -> table.lines().stream().anyMatch(line -> line.rawMicro() != 0))
                .sorted(Comparator.comparingDouble(table -> -meanSizeMicro(table)))
                .toList();
        List<String> flat = card.tables().stream()
                .filter(table -> !moving.contains(table))
                .map(Characteristic::label)
                .toList();
        boolean hasOutcomes = profile.cardRows.orElseThrow().hasOutcomes();
        EffectsSection effects = new EffectsSection(profile);
        Section section = new Section("effects", "Effects")
                .lead(
                        "The points that each characteristic gives, against the average row of this table and with what its"
                                + " interactions add on average. The strongest come first, each on its own scale. Orange raises the"
                                + " risk and blue lowers it. The more rows a step holds, the wider it is drawn."
                                + (hasOutcomes
                                        ? " Dots are observed bad rates, on the right-hand scale; they take in the other characteristics’ effects too."
                                        : "")
                                + (profile.content.points().isPresent() ? " More points are safer." : "")
                                + " Axis values are rounded; the scorecard has them in full."
                                + profile.weighted("Averages, widths and bad rates"))
                .twoAcross(moving.stream()
                        .limit(CHARACTERISTICS_SHOWN)
                        .map(effects::figure)
                        .toList());
        if (moving.size() > CHARACTERISTICS_SHOWN) {
            section.note(
                    "These are the strongest " + CHARACTERISTICS_SHOWN + " of " + moving.size() + " characteristics.");
        }
        return flat.isEmpty() ? section : section.note("No effect of their own: " + String.join(", ", flat) + ".");
    }

    private static double meanSizeMicro(Characteristic table) {
        return IntStream.range(0, table.lines().size())
                .mapToDouble(line -> evidence(table, line).share()
                        * (double) Math.abs(table.lines().get(line).rawMicro()))
                .sum();
    }

    private static LineEvidence evidence(Characteristic table, int line) {
        return table.evidence().orElseThrow().lines().get(line);
    }

    private Tag figure(Characteristic table) {
        List<Integer> listed = IntStream.range(table.ranges(), table.lines().size())
                .filter(line -> evidence(table, line).rows() > 0
                        || table.lines().get(line).bin().kind() == Bin.Kind.LABELS)
                .boxed()
                .toList();
        Tag charts = Tag.of("div");
        if (table.ranges() > 0) {
            charts.add(steps(table));
        }
        if (!listed.isEmpty()) {
            charts.add(bars(table, listed));
        }
        List<String> details = new ArrayList<>();
        table.evidence()
                .orElseThrow()
                .informationValue()
                .ifPresent(value -> details.add("IV " + Numerals.fixed(value, 3)));
        if (!table.input().form().unit().isEmpty()) {
            details.add("In " + table.input().form().unit());
        }
        if (listed.size() > BARS_SHOWN) {
            details.add("The commonest " + BARS_SHOWN + " of " + listed.size() + " lines");
        }
        return Section.figure(table.label(), String.join(". ", details), charts);
    }

    private Tag steps(Characteristic table) {
        List<StepChart.Step> steps = new ArrayList<>();
        for (CardLine line : table.lines().subList(0, table.ranges())) {
            LineEvidence rows = evidence(table, steps.size());
            steps.add(new StepChart.Step(
                    line.bin().range().orElseThrow().upTo(),
                    profile.cardPoints(line.rawMicro()),
                    Colour.ofImpact((double) line.rawMicro()),
                    rows.rows(),
                    rows.share(),
                    rows.badRate()));
        }
        return StepChart.draw("Points by " + table.label(), Section.HALF_WIDTH, steps);
    }

    private Tag bars(Characteristic table, List<Integer> lines) {
        List<Bar> bars = lines.stream()
                .sorted(Comparator.comparingDouble(
                        line -> -evidence(table, line).share()))
                .limit(BARS_SHOWN)
                .sorted()
                .map(line -> bar(table.lines().get(line), evidence(table, line)))
                .toList();
        DoubleSummaryStatistics span = table.lines().stream()
                .mapToDouble(line -> profile.cardPoints(line.rawMicro()))
                .summaryStatistics();
        return BarChart.draw("Points by " + table.label(), Section.HALF_WIDTH, bars, span);
    }

    private Bar bar(CardLine line, LineEvidence rows) {
        double points = profile.cardPoints(line.rawMicro());
        String observed = rows.badRate().isPresent()
                ? Numerals.percent(rows.badRate().getAsDouble(), 1) + " bad of " + Numerals.whole(rows.rows())
                : Numerals.count(rows.rows(), "row");
        return new Bar(
                line.describe(),
                points,
                Numerals.signed(points, 1),
                Colour.ofImpact((double) line.rawMicro()),
                observed);
    }
}
