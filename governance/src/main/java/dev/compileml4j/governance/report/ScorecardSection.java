package dev.compileml4j.governance.report;

import dev.compileml4j.export.problems.ExportRefusal;
import dev.compileml4j.export.scorecard.Axis;
import dev.compileml4j.export.scorecard.Scorecard;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Artifact;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The whole model as tables, as far as they fit on a page. What is left out is said. */
final class ScorecardSection {
    private static final int MOST_ROWS = 200;
    private static final int MOST_COLUMNS = 10;
    private static final int MOST_TABLES = 100;

    private ScorecardSection() {}

    static Section of(Artifact artifact, ScanOptions options) {
        Section section = new Section("scorecard", "Scorecard");
        if (!artifact.exactAttribution()) {
            return section.lead("This model has trees deeper than 2, which no tables of features and pairs can restate."
                    + " So it has no scorecard, and the report shows no effects or interactions.");
        }
        try {
            return tables(section, Scorecard.of(artifact));
        } catch (ExportRefusal tooLarge) {
            return section.lead(
                    "This model has no scorecard. " + String.join(" ", options.messages(tooLarge.problems())));
        }
    }

    private static Section tables(Section section, Scorecard card) {
        List<Scorecard.FeaturePoints> used = card.features().stream()
                .filter(table -> table.rawMicro().size() > 1)
                .toList();
        List<Tag> tables = used.stream()
                .filter(table -> table.rawMicro().size() <= MOST_ROWS)
                .limit(MOST_TABLES)
                .map(table -> table(card, table))
                .toList();
        List<Tag> grids = card.pairs().stream()
                .map(pair -> pair.columns().bins().size() > pair.rows().bins().size() ? transposed(pair) : pair)
                .filter(pair -> pair.rows().bins().size() <= MOST_ROWS
                        && pair.columns().bins().size() <= MOST_COLUMNS)
                .limit(MOST_TABLES)
                .map(ScorecardSection::grid)
                .toList();
        section.lead("A raw score is the base of " + Numerals.whole(card.baseMicro()) + " micro ("
                + points(card, card.baseMicro())
                + " points), plus one row of each table, plus one cell of each grid. Micro units are exact, and a point"
                + " is " + Numerals.whole(card.microPerPoint())
                + " of them. A listed value goes to its own row, not to the"
                + " range that holds it.");
        int omitted = used.size() - tables.size() + card.pairs().size() - grids.size();
        if (omitted > 0) {
            section.warning("This is not the whole scorecard: it leaves out " + Numerals.count(omitted, "table")
                    + " for lack of room. The scorecard command writes them all.");
        }
        section.add(Tag.div("flow").addAll(tables));
        return grids.isEmpty()
                ? section
                : section.heading("Pairs, in micro").add(Tag.div("grids").addAll(grids));
    }

    private static Tag table(Scorecard card, Scorecard.FeaturePoints feature) {
        HtmlTable table = new HtmlTable("<" + feature.axis().column(), "Points", "Micro");
        for (int bin = 0; bin < feature.rawMicro().size(); bin++) {
            long micro = feature.rawMicro().get(bin);
            table.row(feature.axis().bins().get(bin).describe(), points(card, micro), Numerals.whole(micro));
        }
        return Section.figure(feature.axis().label(), table.toTag());
    }

    private static Tag grid(Scorecard.PairPoints pair) {
        HtmlTable table = new HtmlTable(
                "<" + pair.rows().column() + " ↓ " + pair.columns().column() + " →");
        pair.columns().bins().forEach(bin -> table.column(bin.describe(), false));
        for (int bin = 0; bin < pair.rawMicro().size(); bin++) {
            Stream<String> name = Stream.of(pair.rows().bins().get(bin).describe());
            Stream<String> cells = pair.rawMicro().get(bin).stream().map(Numerals::whole);
            table.row(Stream.concat(name, cells).toArray(String[]::new));
        }
        return Section.figure(pair.rows().label() + " × " + pair.columns().label(), table.toTag());
    }

    private static Scorecard.PairPoints transposed(Scorecard.PairPoints pair) {
        Axis columns = pair.columns();
        List<List<Long>> cells = IntStream.range(0, columns.bins().size())
                .mapToObj(column ->
                        pair.rawMicro().stream().map(row -> row.get(column)).toList())
                .toList();
        return new Scorecard.PairPoints(columns, pair.rows(), cells);
    }

    private static String points(Scorecard card, long micro) {
        return Numerals.fixed(micro / (double) card.microPerPoint(), 1);
    }
}
