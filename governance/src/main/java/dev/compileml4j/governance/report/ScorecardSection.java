package dev.compileml4j.governance.report;

import dev.compileml4j.export.problems.ExportRefusal;
import dev.compileml4j.export.scorecard.Scorecard;
import dev.compileml4j.export.scorecard.ScorecardText;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.runtime.Artifact;
import java.util.List;

/** The whole model as tables, with this table's rows behind each line, as far as they fit. What is left out is said. */
final class ScorecardSection {
    private static final int MOST_ROWS = 200;
    private static final int MOST_COLUMNS = 10;
    private static final int MOST_TABLES = 100;

    private ScorecardSection() {}

    static Section of(Artifact artifact, TableProfile profile, ScanOptions options) {
        Section section = new Section("scorecard", "Scorecard");
        if (!artifact.exactAttribution()) {
            return section.lead("This model has trees deeper than 2, which no tables of features and pairs can restate."
                    + " So it has no scorecard, and the report shows no effects or interactions.");
        }
        try {
            return tables(section, Scorecard.of(artifact), profile);
        } catch (ExportRefusal tooLarge) {
            return section.lead("This model has no scorecard, and the report shows no effects or interactions. "
                    + String.join(" ", options.messages(tooLarge.problems())));
        }
    }

    private static Section tables(Section section, Scorecard recorded, TableProfile profile) {
        CardRows rows = profile.cardRows.orElseThrow();
        Scorecard scorecard = recorded.with(rows.evidence());
        ScorecardText text = new ScorecardText(scorecard, Numerals::exact);
        Card card = scorecard.card();
        List<Tag> tables = card.tables().stream()
                .filter(table -> table.lines().size() <= MOST_ROWS)
                .limit(MOST_TABLES)
                .map(table -> figure(text.table(table)))
                .toList();
        List<Tag> grids = card.grids().stream()
                .map(grid -> grid.columns().size() > grid.rows().size() ? grid.transposed() : grid)
                .filter(grid ->
                        grid.rows().size() <= MOST_ROWS && grid.columns().size() <= MOST_COLUMNS)
                .limit(MOST_TABLES)
                .map(grid -> figure(text.grid(grid)))
                .toList();

        section.lead(text.rule());
        section.note(
                "The rows are those of this report’s table" + (rows.hasOutcomes() ? " that have an outcome. " : ". ")
                        + (recorded.card().centred() ? "The average row is that of training. " : "")
                        + String.join(" ", text.notes()) + profile.weighted("Shares, bad rates, WoE and IV"));
        int omitted = card.tables().size() - tables.size() + card.grids().size() - grids.size();
        if (omitted > 0) {
            section.warning("This is not the whole scorecard: it leaves out " + Numerals.count(omitted, "table")
                    + " for lack of room. The scorecard command writes them all.");
        }
        section.add(Tag.div("flow").addAll(tables));
        return grids.isEmpty()
                ? section
                : section.heading("Pairs").add(Tag.div("grids").addAll(grids));
    }

    private static Tag figure(ScorecardText.Sheet sheet) {
        HtmlTable table = new HtmlTable("<" + sheet.headings().get(0));
        sheet.headings().stream().skip(1).forEach(heading -> table.column(heading, false));
        sheet.rows().forEach(row -> table.row(row.toArray(String[]::new)));
        return Section.figure(sheet.title(), sheet.detail(), table.toTag());
    }
}
