package dev.compileml4j.governance.report;

import dev.compileml4j.governance.cutoffs.CutoffCurve;
import dev.compileml4j.governance.cutoffs.CutoffMeasure;
import dev.compileml4j.governance.report.chart.CutoffChart;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.Points;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/** What each cutoff would approve, catch and lose, and where the chosen one lies. */
final class CutoffsSection {
    private static final int STEPS = 10;

    private CutoffsSection() {}

    static Section of(Artifact artifact, CutoffCurve curve) {
        Optional<Points> points = Artifacts.content(artifact).points();
        Section section = new Section("cutoffs", "Cutoffs")
                .lead(
                        curve.line()
                                .map(line -> LineWords.of(line, points) + " " + shares(curve, line))
                                .orElse(
                                        "What each cutoff would approve. The artifact has no policy, and no cutoff was given."));
        if (curve.line().filter(line -> !line.fromPolicy()).isPresent()) {
            ApprovalLine.of(artifact, OptionalLong.empty())
                    .ifPresent(policy -> section.warning(LineWords.of(policy) + " Only the notices follow it here."));
        }
        section.twoAcross(charts(curve)).table(table(curve));
        List<String> notes = new ArrayList<>(List.of("A cutoff is the lowest score that is declined"
                + (curve.hasPoints() ? ", or the lowest points that are not." : ".")));
        notes.addAll(curve.basis().notes());

        return section.note(String.join(" ", notes));
    }

    private static String shares(CutoffCurve curve, ApprovalLine line) {
        double approved = curve.figure(CutoffMeasure.APPROVAL_RATE, line.referFrom());
        double notDeclined = curve.figure(CutoffMeasure.APPROVAL_RATE, line.cutoff());
        return "Of these rows" + (curve.basis().weightColumn().isPresent() ? ", by weight, " : ", ")
                + Numerals.percent(approved, 1) + " are approved"
                + (line.refers() ? ", " + Numerals.percent(notDeclined - approved, 1) + " referred" : "") + " and "
                + Numerals.percent(1 - notDeclined, 1) + " declined.";
    }

    private static List<Tag> charts(CutoffCurve curve) {
        CutoffChart chart = new CutoffChart(curve);
        List<Tag> charts = new ArrayList<>();
        charts.add(Section.figure(
                "Risk of the approved",
                "Among all the rows that a cutoff approves",
                chart.draw("Default rate", CutoffMeasure.MEAN_PD, CutoffMeasure.BAD_RATE)));
        if (curve.basis().has(CutoffMeasure.BADS_CAUGHT)) {
            charts.add(Section.figure(
                    "Bads caught",
                    "The share of all bad rows that a cutoff does not approve",
                    chart.draw("Share of bad rows", CutoffMeasure.BADS_CAUGHT)));
        }
        curve.basis()
                .exposureColumn()
                .ifPresent(column -> charts.add(Section.figure(
                        "Loss on the approved",
                        "In the unit of “" + column + "”",
                        chart.draw("Loss", CutoffMeasure.EXPECTED_LOSS, CutoffMeasure.OBSERVED_LOSS))));
        return charts;
    }

    private static HtmlTable table(CutoffCurve curve) {
        HtmlTable table = new HtmlTable("Cutoff");
        if (curve.hasPoints()) {
            table.column("In points", false);
        }
        table.column("Rows approved", false);
        curve.basis().measures().forEach(measure -> table.column(measure.heading(), false));
        curve.line().ifPresent(line -> table.column(line.fromPolicy() ? "The policy" : "This report", true));
        Set<Long> cutoffs = new TreeSet<>(curve.evenlySpaced(STEPS));
        curve.line().ifPresent(line -> cutoffs.addAll(List.of(line.referFrom(), line.cutoff())));
        for (long cutoff : cutoffs) {
            Optional<Action> starting = curve.line().flatMap(line -> line.startingAt(cutoff));
            List<String> cells = cells(curve, cutoff);
            curve.line()
                    .ifPresent(line -> cells.add(starting.map(action -> action.spelling() + "s from here")
                            .orElse("")));
            table.row(cells.stream()
                    .map(cell -> Tag.of(starting.isPresent() ? "b" : "span", cell))
                    .toList());
        }
        return table;
    }

    private static List<String> cells(CutoffCurve curve, long cutoff) {
        List<String> cells = new ArrayList<>(List.of(Numerals.whole(cutoff)));
        curve.points(cutoff).ifPresent(points -> cells.add(Numerals.whole(points)));
        cells.add(Numerals.whole(curve.approvedRows(cutoff)));
        for (CutoffMeasure measure : curve.basis().measures()) {
            double figure = curve.figure(measure, cutoff);
            int decimals = curve.decimals(measure);
            cells.add(measure.isAmount() ? Numerals.fixed(figure, decimals) : Numerals.percent(figure, decimals));
        }
        return cells;
    }
}
