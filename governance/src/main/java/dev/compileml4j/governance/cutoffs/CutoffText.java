package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.runtime.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A short table for a terminal: every 5% of approval, the band edges and the policy. */
public final class CutoffText {
    private static final int STEPS = 20;

    private CutoffText() {}

    public static String of(CutoffCurve curve) {
        List<String> headings = new ArrayList<>(List.of("Cutoff"));
        if (curve.hasPoints()) {
            headings.add("Points");
        }
        headings.add("Rows");
        curve.basis().measures().forEach(measure -> headings.add(measure.heading()));
        headings.add("<");
        TextTable table = new TextTable(headings.toArray(String[]::new));
        curve.withMarked(curve.evenlySpaced(STEPS)).forEach(cutoff -> table.row(cells(curve, cutoff)));
        List<String> notes = new ArrayList<>(List.of(
                "The cutoff is the lowest latent_int that is declined."
                        + (curve.hasPoints() ? " In points, it is the lowest that is not declined." : ""),
                "The figures are of the approved rows"
                        + (curve.basis().has(CutoffMeasure.BADS_CAUGHT)
                                ? ", but for bads caught: the share of all bad rows that are declined."
                                : ".")));
        notes.addAll(curve.basis().notes());
        return table + "\n" + String.join("\n", notes) + "\n";
    }

    private static String[] cells(CutoffCurve curve, long cutoff) {
        List<String> cells = new ArrayList<>(List.of(String.valueOf(cutoff)));
        curve.points(cutoff).ifPresent(points -> cells.add(String.valueOf(points)));
        cells.add(String.format(Locale.ROOT, "%,d", curve.approvedRows(cutoff)));
        for (CutoffMeasure measure : curve.basis().measures()) {
            double figure = curve.figure(measure, cutoff);
            cells.add(
                    measure.isAmount()
                            ? String.format(Locale.ROOT, "%,." + curve.decimals(measure) + "f", figure)
                            : TextTable.percent(figure, curve.decimals(measure)));
        }
        cells.add(Stream.concat(
                        curve.bandFrom(cutoff).map(band -> "band " + band + " starts").stream(),
                        curve.line().flatMap(line -> line.startingAt(cutoff)).map(CutoffText::mark).stream())
                .collect(Collectors.joining("  ")));
        return cells.toArray(String[]::new);
    }

    private static String mark(Action action) {
        return "<- the policy " + (action == Action.REFER ? "refers" : "declines") + " from here";
    }
}
