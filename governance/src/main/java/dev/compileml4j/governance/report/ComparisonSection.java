package dev.compileml4j.governance.report;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.compare.ComparisonAccount;
import dev.compileml4j.governance.compare.Exhibit;
import dev.compileml4j.governance.compare.HeadToHead;
import dev.compileml4j.governance.compare.RankingDuel;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.stats.ranking.PairedGini;
import java.util.List;

/** The report's artifact as a challenger, against its champion. */
public final class ComparisonSection {
    private ComparisonSection() {}

    public static Section of(ComparisonAccount account) {
        Section section = new Section("comparison", "Against the champion");
        account.verdict().forEach(section::lead);
        section.note("The challenger is the model of this report. " + String.join(" ", account.basis()));
        for (Exhibit exhibit : account.exhibits()) {
            if (!exhibit.title().isEmpty()) {
                section.heading(exhibit.title());
            }
            if (!exhibit.rows().isEmpty()) {
                HtmlTable table = new HtmlTable(exhibit.headings().toArray(String[]::new));
                exhibit.rows().forEach(row -> table.row(row.toArray(String[]::new)));
                section.table(table);
            }
            exhibit.notes().forEach(section::note);
        }
        account.table().ifPresent(found -> raise(found, section));
        return section;
    }

    private static void raise(HeadToHead found, Section section) {
        if (found.ranking().flatMap(RankingDuel::gini).isEmpty()) {
            section.notExamined("which of it and the champion ranks better, for lack of outcomes");
        }
        if (!found.broken().isEmpty()) {
            section.review("The comparison with the champion is in doubt, since the feed is broken in "
                    + Records.quote(found.brokenColumns()) + ".");
        }
        // Whether the gap is large enough to stop an approval is for the validation's check to say.
        found.ranking()
                .filter(all -> all.lead() < 0)
                .ifPresent(all -> section.review("The champion ranks better, " + gap(all) + "."));
        List<String> behind = found.segments().stream()
                .filter(segment -> segment.lead() < 0)
                .map(segment -> "“" + segment.segment() + "”")
                .toList();
        if (!behind.isEmpty()) {
            section.review("The champion ranks better, beyond chance, in " + behind.size() + " of "
                    + Numerals.count(found.segments().size(), "segment") + ": " + String.join(", ", behind) + ".");
        }
    }

    private static String gap(RankingDuel duel) {
        PairedGini gini = duel.gini().orElseThrow();
        return "beyond chance: its Gini is "
                + Numerals.fixed(gini.champion().gini().value(), 3) + ", and this model's is "
                + Numerals.fixed(gini.challenger().gini().value(), 3);
    }
}
